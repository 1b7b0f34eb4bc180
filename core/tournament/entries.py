"""Who is in the tournament, and where each team plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.actor import Stamp
from core.events import TeamEvent
from core.refusals import Forbidden, WrongState
from core.seats import Seat, Side
from core.tournament.drawing import redraw
from core.tournament.pooling import with_pool_checked
from core.tournament.roster import Signup, Team
from core.tournament.tournament import Tournament


def register(tournament: Tournament, signups: Sequence[Signup], now: datetime) -> Tournament:
    tournament.require_unfinished()
    if tournament.settings.is_checking_in:
        signups = [replace(signup, absent=True) for signup in signups]
    roster = tournament.roster.entering(
        signups, now if tournament.open_play else None, tournament.settings.words
    )
    for place, team in enumerate(roster.teams[-len(signups) :]):
        if team.pool:
            with_pool_checked(tournament, team, f"teams[{place}].pool")
    event = TeamEvent("teams.changed", now, roster.teams[-1].named if len(signups) == 1 else None)
    return redraw(replace(tournament, roster=roster).announcing(event), now)


def amend_team(tournament: Tournament, team: Team, stamp: Stamp) -> Tournament:
    old = tournament.roster.team(team.id)
    if team.pool != old.pool:
        team = with_pool_checked(tournament, team)
    if team == old:
        return tournament
    if not stamp.by.is_in_charge and team != replace(old, absent=team.absent):
        raise Forbidden(
            tournament.settings.words("A scorer may check teams in. Other changes are for the organizer.")
        )
    if old.absent and not team.absent and tournament.open_play:
        team = replace(team, arrived_at=stamp.at)
    tournament = replace(tournament, roster=tournament.roster.with_team(team, tournament.settings.words))
    tournament = tournament.announcing(TeamEvent("teams.changed", stamp.at, team.named))
    is_drawn_alike = team == replace(old, name=team.name, players=team.players, member=team.member)
    return tournament if is_drawn_alike else redraw(tournament, stamp.at)


def delete_team(tournament: Tournament, id: int, now: datetime) -> Tournament:
    team = tournament.team(id)
    if id in tournament.have_played:
        said = "{name} is in a round that has started. Withdraw {it} instead."
        raise WrongState(tournament.settings.words(said, name=team.name))
    tournament = replace(tournament, roster=tournament.roster.without(id))
    return redraw(tournament.announcing(TeamEvent("teams.changed", now, team.named)), now)


@dataclass(frozen=True, slots=True)
class Fixture:
    """A team's game in one round or, with no table, its bye."""

    round: int
    table: int | None = None
    side: Side | None = None
    opponents: tuple[int, ...] = ()
    partner: int | None = None
    # A person's. A team has both seats of its side.
    seat: Seat | None = None


def schedule(tournament: Tournament, team: int) -> list[Fixture]:
    fixtures = []
    for round in tournament.rounds:
        if match := round.pairing.by_team.get(team):
            side, partner = match.side_of(team), match.partner_of(team)
            opponents, seat = match.opponents_of(team), match.seat_of(team) if partner else None
            fixtures.append(Fixture(round.number, match.table, side, opponents, partner, seat))
        elif team in round.pairing.byes:
            fixtures.append(Fixture(round.number))
    return fixtures
