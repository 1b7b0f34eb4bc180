"""The names in a sign-up, which anyone can read once it is in the roster."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain, count

from core.limits import MAX_NAME
from core.refusals import AlreadySignedUp, DuplicateTeam, InvalidField
from core.roster_import.contacts import without_contacts
from core.roster_import.spelling import partnership, spelling
from core.signups.book import Book, Registration
from core.signups.places import needs_partner
from core.tournament.roster import name_key
from core.tournament.tournament import Tournament

_AND = " & "


def named(
    registration: Registration, name: str | None, players: Sequence[str], tournament: Tournament
) -> Registration:
    """With no name of its own, it goes by its players'. Contacts typed into a name are taken out."""
    if tournament.settings.is_individual and len(players) > 1:
        raise InvalidField("players", "People enter this tournament alone, so sign up each one separately.")
    people = tuple(_public(player, f"players[{place}]") for place, player in enumerate(players))
    if len(people) == 2 and spelling(people[0]) == spelling(people[1]):
        raise InvalidField("players", "Both players have the same name. Add an initial or a nickname.")
    new = replace(
        registration, name=joined(people) if name is None else _public(name, "name"), players=people
    )
    return new if new.team else replace(new, is_single=needs_partner(new, tournament))


def joined(players: Sequence[str]) -> str:
    if len(whole := _AND.join(players)) <= MAX_NAME:
        return whole
    return _AND.join(player[: (MAX_NAME - len(_AND)) // 2].rstrip() for player in players)


def own_name(registration: Registration) -> str | None:
    """None if it goes by its players' names."""
    return None if registration.name == joined(registration.players) else registration.name


def name_of_pair(singles: Sequence[Registration]) -> str:
    own = next(filter(None, map(own_name, singles)), None)
    return own or joined([single.players[0] for single in singles])


def check_not_repeated(book: Book, new: Registration, tournament: Tournament) -> None:
    """The refusal names nobody but the caller's own players, since the caller may be a stranger."""
    people, name, departed = _people(new, tournament), spelling(new.name), tournament.rulings.departed
    others = [
        each
        for each in book.registrations
        if each.id != new.id and (not each.has_ended or each.team in departed)
    ]
    paired = (tournament.roster.by_id.get(each.team or 0) for each in others if each.team != new.team)
    teams = [team for team in paired if team]
    if people and people in chain(
        (_people(each, tournament) for each in others), (partnership(team.players) for team in teams)
    ):
        who = " and ".join(new.players or [new.name])
        raise AlreadySignedUp(
            f"{who} {'have' if len(people) > 1 else 'has'} signed up already. If the link is lost, ask the "
            "organizer for it. If that is someone else, add an initial or a nickname."
        )
    names = chain((each.name for each in others if not each.is_single), (team.name for team in teams))
    if not new.is_single and name in map(spelling, names):
        raise DuplicateTeam(
            f'"{new.name}" is entered already. If that is you, ask the organizer for your link. '
            "If not, choose another name."
        )


def unlike(name: str, taken: Container[str]) -> str:
    """Numbered, if its `name_key` is taken."""
    numbered = (f"{name[: MAX_NAME - len(str(n)) - 3].rstrip()} ({n})" for n in count(2))
    return next(each for each in chain([name], numbered) if name_key(each) not in taken)


def _people(registration: Registration, tournament: Tournament) -> tuple[str, ...]:
    return partnership([registration.name] if tournament.settings.is_individual else registration.players)


def _public(name: str, field: str) -> str:
    if not name_key(kept := without_contacts(name)):
        raise InvalidField(field, "Anyone can read this, so give a name, not an email or a phone number.")
    return kept[:MAX_NAME]
