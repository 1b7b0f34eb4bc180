"""The standings as a file. It is made from the JSON's own view, so the two cannot disagree."""

from functions.api.replies import Reply
from functions.api.views.standings import PlaceView, StandingsView
from infra.spreadsheets.writing import Cell, as_csv

CSV = "text/csv"

_FIGURES = ("status", "points", "live_score", "wins", "losses", "ties", "byes", "decided_by")


def standings_csv(view: StandingsView, rounds: int) -> Reply:
    header = ["rank", "team_id", "team", *_FIGURES, *(f"round_{number + 1}" for number in range(rounds))]
    return Reply(
        as_csv([header, *map(_row, view.standings)]),
        content_type=f"{CSV}; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="standings.csv"'},
    )


def _row(place: PlaceView) -> list[Cell]:
    figures = (getattr(place, name) for name in _FIGURES)
    return [place.rank, place.team.id, place.team.name, *figures, *place.round_points]
