"""A team that is typed or uploaded may have signed up already. It is then that sign-up, and not a second."""

from collections.abc import Sequence
from dataclasses import replace

from core.notice import Notice
from core.phrases import some_of
from core.roster_import.spelling import partnership, spelling
from core.signups.book import Book, Registration
from core.tournament.roster import Signup


def waiting_as(book: Book, teams: Sequence[Signup]) -> dict[int, Registration]:
    """By the team's place in the list: the sign-up with its players, or else its name and nobody else."""
    waiting = [each for each in book.registrations if not (each.team or each.is_single or each.has_ended)]
    by_players = {partnership(each.players): each for each in waiting if len(each.players) == 2}
    by_name = {spelling(each.name): each for each in waiting}
    found: dict[int, tuple[int, Registration]] = {}
    for place, team in enumerate(teams):
        match = by_players.get(people := partnership(team.players)) or by_name.get(spelling(team.name))
        if match and (not match.players or set(people) <= set(partnership(match.players))):
            found.setdefault(match.id, (place, match))
    return dict(found.values())


def with_players_of(waiting: Registration | None, team: Signup) -> Signup:
    """The sign-up may name more of them."""
    if waiting and len(waiting.players) == 2 and len(team.players) < 2:
        return replace(team, players=waiting.players)
    return team


def accepted_warnings(accepted: Sequence[Registration]) -> list[Notice]:
    if not accepted:
        return []
    names = some_of([each.name for each in accepted])
    return [Notice("signup_accepted", f"Signed up already, and now accepted: {names}.")]
