"""What entrants and officials may change in a sign-up."""

from collections.abc import Sequence
from dataclasses import replace

from core.actor import Actor
from core.draw.lots import Lots
from core.refusals import CheckInClosed, Forbidden, InvalidField, OrganizerOnly, WrongState
from core.signups.book import Amendment, Book, Registration, SignupStatus
from core.signups.names import check_not_repeated, named, own_name
from core.tournament.tournament import Tournament

# Of the withdrawal that a cancellation becomes, once the team has played.
CANCELLED = "Cancelled the sign-up"

Pair = tuple[int, int]


def check_entrants_change(old: Registration, amendment: Amendment, tournament: Tournament) -> None:
    if amendment.given.keys() - {"checked_in"}:
        raise Forbidden("This link can check in or cancel. Other changes are for officials.")
    tournament.require_unfinished()
    if not tournament.settings.is_checking_in:
        raise CheckInClosed("Check-in is not open.")
    if old.has_ended:
        raise WrongState(f"This sign-up is {old.status}. Ask the organizer.")


def cancelling(book: Book, id: int, tournament: Tournament) -> list[Registration]:
    """The sign-ups that end with it. A pair of singles that has played withdraws as one."""
    if (old := book.registration(id)).has_ended:
        return []
    if old.team:
        tournament.require_unfinished()
    leaving = book.by_team[old.team] if old.team and old.team in tournament.have_played else [old]
    return [replace(each, status=SignupStatus.CANCELLED) for each in leaving]


def amended(book: Book, amendment: Amendment, tournament: Tournament, by: Actor) -> Book:
    """By an official, who may accept more than fit."""
    old = book.registration(amendment.id)
    new = amendment.over(old)
    if is_renamed := (new.name, new.players) != (old.name, old.players):
        new = _renamed(old, new, tournament)
    if new.status is not old.status:
        _check_move(old, new, tournament, by)
        new = replace(new, kept_waiting=new.is_waitlisted)
    if not new.has_ended and (is_renamed or old.has_ended):
        check_not_repeated(book, new, tournament)
    return book.having([new])


def checked_pairs(book: Book, pairs: Sequence[Pair], tournament: Tournament) -> Sequence[Pair]:
    free = {each.id for each in _unpaired(book, tournament)}
    ids = [id for pair in pairs for id in pair]
    if len(set(ids)) < len(ids):
        raise InvalidField("pairs", "A single is listed twice.")
    for id in ids:
        if id not in book.by_id:
            raise InvalidField("pairs", f"There is no sign-up {id}.")
        if id not in free:
            raise WrongState(f"{book.by_id[id].name} is not an accepted single who needs a partner.")
    return pairs


def pairs_by_lot(book: Book, tournament: Tournament, lots: Lots) -> list[Pair]:
    """Those who have checked in are paired with each other first, so that few wait for an absent partner."""
    drawn = sorted(lots.shuffled(_unpaired(book, tournament)), key=lambda each: not each.checked_in)
    return [(one.id, other.id) for one, other in zip(drawn[::2], drawn[1::2], strict=False)]


def _unpaired(book: Book, tournament: Tournament) -> list[Registration]:
    tournament.require_unfinished()
    if tournament.settings.is_individual:
        raise WrongState("People enter this tournament alone, and the draw gives them partners.")
    return [each for each in book.registrations if each.is_single and each.is_accepted and not each.team]


def _renamed(old: Registration, new: Registration, tournament: Tournament) -> Registration:
    if old.is_single and old.team and len(new.players) > 1:
        raise WrongState(f"{old.name} has a partner already. Delete their team first.")
    if tournament.settings.is_individual:
        # A person's name and their one player are the same thing.
        return named(old, None, new.players if new.players != old.players else [new.name], tournament)
    return named(old, new.name if new.name != old.name else own_name(old), new.players, tournament)


def _check_move(old: Registration, new: Registration, tournament: Tournament, by: Actor) -> None:
    if old.team or new.is_accepted:
        tournament.require_unfinished()
    if not old.team or new.has_ended:
        return
    departure = tournament.rulings.departure(old.team)
    if not new.is_accepted and (departure or old.team in tournament.have_played):
        raise WrongState(f"{old.name} has played or withdrawn, and so cannot go back to waiting.")
    if departure and departure.disqualifies:
        raise WrongState(f"{old.name} is disqualified. Take that ruling back instead.")
    if departure and departure.stamp.reason != CANCELLED and not by.is_in_charge:
        raise OrganizerOnly(f"The organizer withdrew {old.name}, and only the organizer can take that back.")
