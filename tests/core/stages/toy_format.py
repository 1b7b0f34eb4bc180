"""Adds a kind of draw with one class and one row, plays it through the API, and prints what it saw.

It runs as a program, since the row must be there before the settings are first imported.
"""

import json

from core.pairing import Match, Pairing
from core.stages.formats import FORMATS
from core.stages.stage_format import Reach, StageFormat


class TopAgainstBottom(StageFormat):
    wording = "For {rounds}, the first plays the last."
    reach = Reach.NEXT_ROUND
    takes_rounds = False

    def length(self, teams):
        return teams // 2

    def pair(self, request):
        ranked = [team for team, _ in request.standing()]
        tables = range(1, len(ranked) // 2 + 1)
        return [Pairing(tuple(Match(table, ranked[table - 1], ranked[-table]) for table in tables))]


def played():
    from tests.support.hall import Hall
    from tests.support.stages import games, play

    organizer = Hall().tournament(4, stages=[{"draw": "top_against_bottom"}])
    refused = organizer.patch("", {"stages": [{"draw": "top_against_bottom", "rounds": 3}]})
    for round in (1, 2):
        play(organizer, round, score={1: 100, 2: 400, 3: 200, 4: 300}.get)
    schemas = organizer.hall.anyone.get("/v1/openapi.json")["components"]["schemas"]
    return {
        "offered": schemas["BracketView"]["properties"]["draw"]["enum"],
        "refusal": refused["detail"],
        "rounds": [list(games(organizer, round).values()) for round in (1, 2)],
        "status": organizer.get()["status"],
        "rule_sheet": organizer.get("/rules").ok().content.decode(),
    }


if __name__ == "__main__":
    FORMATS["top_against_bottom"] = TopAgainstBottom()
    print(json.dumps(played()))
