"""The organizer's day, from registration to champion."""

from random import Random

from click import echo

from core.pairing import Entry
from core.phrases import WORDS, Words, counted
from functions.local.demo.called_games import CalledGames
from functions.local.demo.client import Client, Json
from functions.local.demo.commentary import final_standings, round_results
from functions.local.demo.feed import Feed
from functions.local.demo.tablet import Tablet
from functions.local.demo.teams import player_names, team_names

ROUND_SECONDS = 2
# Games that wait for a table are played one after another, so each is shorter.
CALLED_GAME_SECONDS = 1
OPEN_PLAY_SECONDS = 6


def play_tournament(
    admin: Client, teams: int, seed: str, tables: int | None, *, open_play: bool, entry: Entry = "team"
) -> None:
    words, is_individual = WORDS[entry], entry == "individual"
    settings: Json = (
        _called(tables, open_play, is_individual) if tables else {"rules": {"seconds": ROUND_SECONDS}}
    )
    if is_individual:
        settings["entry"] = entry
    made = admin.post("/v1/tournaments", {"name": "Spadeboard demo", **settings})
    organizer = admin.at(f"/v1/tournaments/{made['id']}", made["organizer_token"])
    echo(f"Made the tournament {organizer.url}")
    site, _, id = str(organizer.url).rstrip("/").rpartition("/v1/tournaments/")
    echo(f"Watch it at {site}/scoreboard#tournament={id}")

    names = player_names(teams) if is_individual else team_names(teams)
    organizer.post("/teams", {"teams": [{"name": name} for name in names]})
    rounds = organizer.post("/draw", {"seed": seed})["rounds"]
    drawn = f"for {OPEN_PLAY_SECONDS} seconds of open play" if open_play else f"and drew {len(rounds)} rounds"
    echo(f"Registered {teams} {words('teams')} {drawn}, with --seed {seed}")

    tokens = {table["table"]: table["token"] for table in organizer.get("/tables")["tables"]}
    if tables:
        organizer.post("/rounds/1/start")
        echo(f"\nGames are called to {counted(tables, 'table')}, for {CALLED_GAME_SECONDS} second each")
        CalledGames(organizer, tokens, seed).play_until_the_stage_ends()
    else:
        feed = Feed(organizer)
        for round_ in rounds:
            _play_round(organizer, round_["number"], tokens, feed, seed, words)

    echo("\nFinal standings")
    echo("\n".join(final_standings(organizer.get("/standings"), words)))


def _called(tables: int, open_play: bool, is_individual: bool) -> Json:
    in_rounds = {"draw": "rotating" if is_individual else "random"}
    draw = {"draw": "open_play", "seconds": OPEN_PLAY_SECONDS} if open_play else in_rounds
    stage = {**draw, "tables": tables, "seat_seconds": 0, "turn_seconds": 0}
    return {"rules": {"seconds": CALLED_GAME_SECONDS}, "stages": [stage]}


def _play_round(
    organizer: Client, number: int, tokens: dict[int, str], feed: Feed, seed: str, words: Words
) -> None:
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
    echo("\n".join(round_results(organizer.post(f"{path}/close"), words)))
