from typing import Annotated

from pydantic import Field

from core.limits import MAX_TEAMS
from core.tournament.roster import Signup
from functions.api.bodies.fields import Body, Name, Players, Table


class NewTeam(Body):
    name: Name
    players: Players | None = None
    group: Name | None = Field(None, description="A family or a club, whose teams the draw keeps apart.")
    fixed_table: Table | None = Field(None, description="The draw keeps the team there.")

    def signup(self) -> Signup:
        return Signup(self.name, self.players or (), self.group, self.fixed_table)


class NewTeams(Body):
    teams: Annotated[list[NewTeam], Field(min_length=1, max_length=MAX_TEAMS)]
