"""The organizer's day, from registration to champion."""

from random import Random

from click import echo

from functions.local.demo.client import Client
from functions.local.demo.commentary import final_standings, round_results
from functions.local.demo.feed import Feed
from functions.local.demo.tablet import Tablet
from functions.local.demo.teams import team_names

ROUND_SECONDS = 2


def play_tournament(admin: Client, teams: int, seed: str) -> None:
    made = admin.post("/v1/tournaments", {"name": "Spadeboard demo", "rules": {"seconds": ROUND_SECONDS}})
    organizer = admin.at(f"/v1/tournaments/{made['id']}", made["organizer_token"])
    echo(f"Made the tournament {organizer.url}")
    site, _, id = str(organizer.url).rstrip("/").rpartition("/v1/tournaments/")
    echo(f"Watch it at {site}/scoreboard#tournament={id}")

    organizer.post("/teams", {"teams": [{"name": name} for name in team_names(teams)]})
    rounds = organizer.post("/draw", {"seed": seed})["rounds"]
    echo(f"Registered {teams} teams and drew {len(rounds)} rounds, with --seed {seed}")

    tokens = {table["table"]: table["token"] for table in organizer.get("/tables")["tables"]}
    feed = Feed(organizer)
    for round_ in rounds:
        _play_round(organizer, round_["number"], tokens, feed, seed)

    echo("\nFinal standings")
    echo("\n".join(final_standings(organizer.get("/standings"))))


def _play_round(organizer: Client, number: int, tokens: dict[int, str], feed: Feed, seed: str) -> None:
    path = f"/rounds/{number}"
    started = organizer.post(f"{path}/start")
    echo(f"\nRound {number} is under way, with {ROUND_SECONDS} seconds on the clock")

    tables = [game["table"] for game in started["games"]]
    tablets = [
        Tablet(organizer.at(f"{path}/games/{table}", tokens[table]), Random(f"{seed}/{number}/{table}"))
        for table in tables
    ]
    for tablet in tablets:
        tablet.play_before_the_buzzer(played_at=started["started_at"])
    echo(f"  {sum(tablet.hands for tablet in tablets)} hands refereed and scored; waiting for the buzzer")

    feed.wait_for_buzzer(number)
    echo("  Time! round.expired is in the feed")
    for tablet in tablets:
        tablet.hear_the_buzzer()
    echo("\n".join(round_results(organizer.post(f"{path}/close"))))
