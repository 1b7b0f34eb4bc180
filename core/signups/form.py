"""Taking a new sign-up, from the form or at the door."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from core.actor import Stamp
from core.limits import MAX_SIGNUPS, MAX_WAITING
from core.refusals import Forbidden, SignupClosed, WrongState
from core.signups.book import Amendment, Book, Registration, SignupSource, SignupStatus
from core.signups.names import check_not_repeated, named
from core.signups.places import free_halves
from core.tournament.tournament import Tournament


class FormClosed(StrEnum):
    NOT_OFFERED = "not_offered"
    CLOSED = "closed"
    FINISHED = "finished"
    FULL = "full"


_WHY = {
    FormClosed.NOT_OFFERED: "Sign-up is not open.",
    FormClosed.CLOSED: "Sign-up has closed.",
    FormClosed.FINISHED: "The tournament has finished.",
    FormClosed.FULL: "Too many are waiting already, so no more can sign up for now.",
}


@dataclass(frozen=True, slots=True)
class Application:
    players: tuple[str, ...]
    name: str | None = None
    contact: str | None = None
    # The rest are for officials.
    status: SignupStatus | None = None
    checked_in: bool | None = None
    paid_cents: int | None = None
    note: str | None = None


def closed_because(book: Book, tournament: Tournament, now: datetime) -> FormClosed | None:
    if not ((terms := tournament.settings.signup) and terms.has_form):
        return FormClosed.NOT_OFFERED
    if tournament.finished:
        return FormClosed.FINISHED
    if terms.closes_at and now >= terms.closes_at:
        return FormClosed.CLOSED
    waiting = sum(not (each.is_accepted or each.has_ended) for each in book.registrations)
    is_full = waiting >= MAX_WAITING and (terms.approve or free_halves(book, tournament) < 2)
    return FormClosed.FULL if is_full or len(book.registrations) >= MAX_SIGNUPS - MAX_WAITING else None


def admit(book: Book, tournament: Tournament, id: int, asked: Application, stamp: Stamp) -> Registration:
    is_walk_in = stamp.by.is_official
    if is_walk_in:
        tournament.require_unfinished()
        if len(book.registrations) >= MAX_SIGNUPS:
            raise WrongState(
                f"A tournament holds {MAX_SIGNUPS:,} sign-ups, counting those that were cancelled."
            )
    elif asked != Application(asked.players, asked.name, asked.contact):
        raise Forbidden("The form takes only `players`, `name` and `contact`. The rest is for officials.")
    elif reason := closed_because(book, tournament, stamp.at):
        raise SignupClosed(_WHY[reason], closed_because=reason)
    source = SignupSource.ORGANIZER if is_walk_in else SignupSource.FORM
    name = None if tournament.settings.is_individual else asked.name
    new = named(Registration(id, "", source=source, signed_up_at=stamp.at), name, asked.players, tournament)
    check_not_repeated(book, new, tournament)
    fits, terms = new.halves <= free_halves(book, tournament), tournament.settings.signup
    if terms and terms.approve and not is_walk_in:
        status = SignupStatus.PENDING
    else:
        status = asked.status or (SignupStatus.ACCEPTED if fits else SignupStatus.WAITLISTED)
    new = Amendment(id, status, asked.checked_in, asked.contact, asked.paid_cents, asked.note).over(new)
    return replace(new, kept_waiting=fits and new.is_waitlisted)
