import json
import sys
from time import process_time

from swisspair import Player, create_matches

teams = json.load(sys.stdin)
# It takes no negative points.
lowest = min(0, teams[-1]["score"])
players = [
    Player(str(team["id"]), team["score"] - lowest, rank, True, set(map(str, team["met"])))
    for rank, team in enumerate(teams, 1)
]
times: list[float] = []
while sum(times) < 0.3:
    start = process_time()
    # Power pairing is its way of keeping neighbours in the standings together.
    matches = create_matches(players, power_pairing=True)
    times.append(process_time() - start)
print(json.dumps({"seconds": min(times), "games": [[int(each.p1.id), int(each.p2.id)] for each in matches]}))
