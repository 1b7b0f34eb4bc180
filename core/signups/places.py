"""Capacity, the waiting list and fees. Places are counted in halves, since a single takes half of one."""

from collections.abc import Iterator
from dataclasses import replace

from core.limits import MAX_TEAMS
from core.signups.book import Book, Registration, SignupStatus
from core.tournament.tournament import Tournament


def needs_partner(registration: Registration, tournament: Tournament) -> bool:
    """Of one that is not in the roster. A typed team is whole, however few of its players are named."""
    is_typed_team = registration.signed_up_at is None
    return len(registration.players) == 1 and not (tournament.settings.is_individual or is_typed_team)


def free_halves(book: Book, tournament: Tournament) -> int:
    """Below zero if officials have accepted more than fit. A team that has played keeps its place."""
    terms, played = tournament.settings.signup, tournament.have_played
    taken = sum(each.halves for each in book.registrations if each.is_accepted or each.team in played)
    return 2 * ((terms and terms.capacity) or MAX_TEAMS) - taken


def places_left(book: Book, tournament: Tournament) -> float | None:
    """None if there is no capacity."""
    if not ((terms := tournament.settings.signup) and terms.capacity):
        return None
    return max(free_halves(book, tournament), 0) / 2


def moving_up(book: Book, tournament: Tournament) -> Iterator[Registration]:
    """Those on the waiting list who now fit, in order. A single may pass a team, to fill half a place."""
    # With `signup` gone the capacity is unknown, which is not the same as none.
    if tournament.finished or not (tournament.settings.signup and book.places_in_line):
        return
    free = free_halves(book, tournament)
    for each in book.registrations:
        if each.is_waitlisted and not each.kept_waiting and each.halves <= free:
            free -= each.halves
            yield replace(each, status=SignupStatus.ACCEPTED)


def moved_up(book: Book, tournament: Tournament) -> Book:
    """Whoever was kept waiting takes their turn again once the places are full."""
    book = book.having(moving_up(book, tournament))
    kept = [each for each in book.registrations if each.kept_waiting]
    free = free_halves(book, tournament) if kept else 0
    return book.having(replace(each, kept_waiting=False) for each in kept if each.halves > free)


def fee_of(registration: Registration, tournament: Tournament) -> int:
    """A single pays half, rounded up to a cent."""
    terms = tournament.settings.signup
    return (terms.fee_cents * registration.halves + 1) // 2 if terms else 0
