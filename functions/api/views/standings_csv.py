"""The standings as a file. It is made from the JSON's own view, so the two cannot disagree."""

from typing import get_args

from core.limits import MAX_ROUNDS
from core.settings.standings import PerGameKeyName
from core.tournament.tournament import Tournament
from functions.api.replies import Reply
from functions.api.views.csv_file import csv_file
from functions.api.views.standings import PlaceView, StandingsView
from infra.spreadsheets.writing import Cell

_FIGURES = ("status", "points", "live_score", "wins", "losses", "ties", "byes", "decided_by")
_HEADINGS_FOR_PEOPLE = {"team_id": "player_id", "team": "player", "byes": "sit_outs"}


def standings_csv(view: StandingsView, tournament: Tournament) -> Reply:
    rounds, extras = min(tournament.last_round, MAX_ROUNDS), _extras(tournament)
    header = ["rank", "team_id", "team", *_FIGURES, *(f"round_{number + 1}" for number in range(rounds))]
    if tournament.settings.is_individual:
        header = [_HEADINGS_FOR_PEOPLE.get(heading, heading) for heading in header]
    return csv_file(
        "standings.csv", [[*header, *extras], *(_row(place, rounds, extras) for place in view.standings)]
    )


def _extras(tournament: Tournament) -> list[str]:
    """Columns that only some settings call for. They come last, so that no other column moves."""
    per_game = (key for key in tournament.settings.standings.ranking if key in get_args(PerGameKeyName))
    has_pools = any(stage.pools for stage in tournament.settings.stages)
    return [*per_game, *(("pool", "pool_rank") if has_pools else ())]


def _row(place: PlaceView, rounds: int, extras: list[str]) -> list[Cell]:
    figures = (getattr(place, name) for name in _FIGURES)
    unplayed = [None] * (rounds - len(place.round_points) if extras else 0)
    last = (getattr(place, name) for name in extras)
    return [place.rank, place.team.id, place.team.name, *figures, *place.round_points, *unplayed, *last]
