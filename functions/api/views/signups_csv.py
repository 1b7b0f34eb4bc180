"""The sign-ups as a file. It has no links, so that it can be passed to a treasurer."""

from functions.api.replies import Reply
from functions.api.views.csv_file import csv_file
from functions.api.views.signups import SignupList, SignupView
from infra.spreadsheets.writing import Cell

_HEADINGS = (
    *("id", "status", "name", "player_1", "player_2", "contact", "checked_in", "paid", "fee", "note"),
    *("team_id", "place_in_line", "signed_up_at", "source"),
)


def signups_csv(view: SignupList) -> Reply:
    return csv_file("signups.csv", [_HEADINGS, *map(_row, view.signups)])


def _row(signup: SignupView) -> list[Cell]:
    first, second, *_ = *signup.players, None, None
    return [
        signup.id,
        signup.status,
        signup.name,
        first,
        second,
        signup.contact,
        "yes" if signup.checked_in else "no",
        _amount(signup.paid_cents),
        _amount(signup.due_cents),
        signup.note,
        signup.team,
        signup.place_in_line,
        f"{signup.signed_up_at:%Y-%m-%dT%H:%M:%SZ}" if signup.signed_up_at else None,
        signup.source,
    ]


def _amount(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"
