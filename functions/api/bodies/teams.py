from typing import Annotated, Literal

from pydantic import Field

from core.limits import MAX_TEAMS
from core.tournament.roster import Signup
from functions.api.bodies.fields import Body, Name, Reason


class NewTeam(Body):
    name: Name
    players: Annotated[tuple[Name, ...], Field(max_length=2)] | None = None

    def signup(self) -> Signup:
        return Signup(self.name, self.players or ())


class NewTeams(Body):
    teams: Annotated[list[NewTeam], Field(min_length=1, max_length=MAX_TEAMS)]


class Disqualification(Body):
    kind: Literal["disqualify"]
    reason: Reason
