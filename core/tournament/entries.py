"""Who is in the tournament, and where each team plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.events import TeamEvent
from core.seats import Side
from core.tournament.drawing import redraw
from core.tournament.roster import Signup
from core.tournament.tournament import Tournament


def register(tournament: Tournament, signups: Sequence[Signup], now: datetime) -> Tournament:
    tournament.require_unfinished()
    roster = tournament.roster.entering(signups)
    event = TeamEvent("teams.changed", now, roster.teams[-1].named if len(signups) == 1 else None)
    return redraw(replace(tournament, roster=roster).announcing(event), now)


@dataclass(frozen=True, slots=True)
class Fixture:
    """A team's game in one round or, with no table, its bye."""

    round: int
    table: int | None = None
    side: Side | None = None
    opponent: int | None = None


def schedule(tournament: Tournament, team: int) -> list[Fixture]:
    fixtures = []
    for round in tournament.rounds:
        if match := round.pairing.by_team.get(team):
            side = match.side_of(team)
            fixtures.append(Fixture(round.number, match.table, side, match.team(side.other)))
        elif team in round.pairing.byes:
            fixtures.append(Fixture(round.number))
    return fixtures
