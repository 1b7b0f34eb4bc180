"""What the demo shows of rounds, calls and standings."""

from collections.abc import Iterator

from core.phrases import Words
from functions.local.demo.client import Json

TABLES_SHOWN = 8
TEAMS_SHOWN = 32
NAME_WIDTH = 24


def round_results(round_: Json, words: Words) -> Iterator[str]:
    games = round_["games"]
    for game in games[:TABLES_SHOWN]:
        yield f"  Table {game['table']}  {_side(game, 'ns')}   {_side(game, 'ew')}".rstrip()
    if len(games) > TABLES_SHOWN:
        yield f"  ... {len(games)} tables in all"
    for team in round_["byes"]:
        yield f"  {words('Bye'):<8} {team['name']}"


def call(game: Json) -> str:
    teams = " and ".join(game[side]["team"]["name"] for side in ("ns", "ew"))
    return f"Now at table {game['at_table']}: {teams} ({game['round_name']})"


def called_result(game: Json) -> str:
    return f"  Table {game['at_table']}  {_side(game, 'ns')}   {_side(game, 'ew')}".rstrip()


def final_standings(standings: Json, words: Words) -> Iterator[str]:
    rows = standings["standings"]
    yield f"Rank  {words('Team'):<{NAME_WIDTH}} Points  W-L-T  By round"
    for row in rows[:TEAMS_SHOWN]:
        record = f"{row['wins']}-{row['losses']}-{row['ties']}"
        by_round = " ".join(f"{'-' if points is None else points:>4}" for points in row["round_points"])
        name = row["team"]["name"]
        yield f"{row['rank']:>4}  {name:<{NAME_WIDTH}} {row['points']:>6}  {record}  {by_round}"
    if len(rows) > TEAMS_SHOWN:
        yield f"      ... {len(rows)} {words('teams')} in all"
    yield ""
    yield "Champion: " + " and ".join(team["name"] for team in standings["winners"])


def _side(game: Json, side: str) -> str:
    outcome = "won" if game["winner"] == side else ""
    return f"{game[side]['team']['name']:<{NAME_WIDTH}} {game[side]['score']:>4} {outcome:<3}"
