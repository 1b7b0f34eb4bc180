"""The book follows the roster, whose teams the organizer can also enter, change, delete and withdraw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.signups.book import Book, Registration, SignupStatus
from core.signups.places import needs_partner
from core.tournament.roster import Team
from core.tournament.tournament import Tournament


def following(book: Book, tournament: Tournament) -> Book:
    """The book as it must be beside this roster. Every team then has its sign-up."""
    return _following(book, tournament, tournament.settings.is_checking_in)


def after_change(book: Book, before: Tournament, after: Tournament) -> Book:
    """`book` follows `before`. To mark an absent team present is to check it in."""
    was_open, is_open = before.settings.is_checking_in, after.settings.is_checking_in
    book = _following(book, after, was_open and is_open)
    if was_open and not is_open:
        # Those whom undoing check-in brings back have not checked in.
        return book
    arrived = (after.roster.present - before.roster.present).intersection(before.roster.by_id)
    if is_open and not was_open:
        absent = {team.id for team in after.roster.teams if team.absent}
        book = book.having(replace(each, was_absent=each.team in absent) for each in book.registrations)
        # Opening check-in takes nobody out who is playing already, or waiting for a table.
        arrived |= after.roster.present if after.called_stage else after.roster.present & after.have_played
    return book.having(replace(each, checked_in=True) for id in arrived for each in book.by_team[id])


def _following(book: Book, tournament: Tournament, is_checking_in: bool) -> Book:
    """While check-in is open, a team that is not absent has checked in."""
    teams = tournament.roster.by_id
    changed = [
        _without_team(each, tournament)
        for each in book.registrations
        if each.team not in teams and (each.team or needs_partner(each, tournament) != each.is_single)
    ]
    for team in teams.values():
        members = book.by_team.get(team.id) or [Registration(team.id, team.name, team=team.id)]
        changed += (
            new for new in _as_in(team, members, tournament, is_checking_in) if new != book.by_id.get(new.id)
        )
    book = book.having(changed)
    mistakes = {each.id for each in changed if _leaves_no_trace(each)}
    return Book(tuple(each for each in book.registrations if each.id not in mistakes)) if mistakes else book


def _without_team(old: Registration, tournament: Tournament) -> Registration:
    """A single whose team is deleted waits for another partner. A whole team is cancelled."""
    is_cancelled = old.team and old.is_accepted and not old.is_single
    status = SignupStatus.CANCELLED if is_cancelled else old.status
    return replace(old, team=None, status=status, is_single=needs_partner(old, tournament))


def _leaves_no_trace(registration: Registration) -> bool:
    """A typed team that is deleted, with nothing to refund and nobody to tell."""
    return registration == Registration(
        registration.id,
        registration.name,
        registration.players,
        SignupStatus.CANCELLED,
        checked_in=registration.checked_in,
        was_absent=registration.was_absent,
    )


def _as_in(
    team: Team, members: Sequence[Registration], tournament: Tournament, is_checking_in: bool
) -> Iterator[Registration]:
    has_left = team.id in tournament.rulings.departed
    due = SignupStatus.CANCELLED if has_left else SignupStatus.ACCEPTED
    was_whole = all(each.checked_in for each in members)
    for each in members:
        status = each.status if has_left and each.has_ended else due
        if team.absent:
            # One of a pair may be here while their team is absent.
            checked_in = each.checked_in and not was_whole
        else:
            checked_in = each.checked_in or (is_checking_in and not has_left)
        name, players = (each.name, each.players) if each.is_single else (team.name, team.players)
        if tournament.settings.is_individual and each.signed_up_at and not players:
            players = (name,)
        is_same = (status, checked_in, name, players) == (
            each.status,
            each.checked_in,
            each.name,
            each.players,
        )
        yield (
            each
            if is_same
            else replace(each, status=status, checked_in=checked_in, name=name, players=players)
        )
