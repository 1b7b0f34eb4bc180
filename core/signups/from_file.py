"""What a roster file adds to the book: its teams' contacts and payments, and its people with no partner."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from core.limits import MAX_SIGNUPS
from core.notice import Notice
from core.refusals import WrongState
from core.roster_import.lines import Line
from core.roster_import.listing import listed
from core.roster_import.particulars import Particulars
from core.roster_import.spelling import spelling
from core.signups.book import Book, Registration
from core.tournament.roster import Team


def noted(registration: Registration, particulars: Particulars, fee_cents: int) -> Registration:
    """The file fills in only what the sign-up lacks."""
    return replace(
        registration,
        contact=registration.contact or particulars.contact,
        paid_cents=registration.paid_cents or particulars.paid_cents(fee_cents),
        note=registration.note or particulars.note(fee_cents),
    )


def new_singles(book: Book, singles: Sequence[Line]) -> list[Line]:
    """Those that the book lacks, since a file may be sent again. Two people may share a name."""
    known = Counter(spelling(each.players[0]) for each in _unpaired(book))
    new = []
    for line in singles:
        known[name := spelling(line.players[0])] -= 1
        if known[name] < 0:
            new.append(line)
    return new


def with_singles(
    book: Book, singles: Sequence[Line], fee_cents: int, new_id: Callable[[], int], now: datetime
) -> Book:
    """They are accepted, as the file's teams are, whatever the capacity."""
    if len(book.registrations) + len(singles) > MAX_SIGNUPS:
        raise WrongState(f"A tournament holds {MAX_SIGNUPS:,} sign-ups, counting those that were cancelled.")
    made: dict[int, Registration] = {}
    for line in singles:
        id = next(each for each in iter(new_id, None) if each not in book.by_id and each not in made)
        single = Registration(id, line.players[0], line.players, signed_up_at=now, is_single=True)
        made[id] = noted(single, line.particulars[0], fee_cents)
    return book.having(made.values())


def single_warnings(book: Book, entered: Sequence[Team]) -> list[Notice]:
    players = {spelling(player) for team in entered for player in team.players}
    waiting = (each.players[0] for each in _unpaired(book) if not each.has_ended)
    twice = [name for name in waiting if spelling(name) in players]
    detail = f"In a new team, and also a single: {listed(twice)}. If that is one person, cancel the single."
    return [Notice("single_in_team", detail)] if twice else []


def _unpaired(book: Book) -> list[Registration]:
    return [each for each in book.registrations if each.is_single and not each.team]
