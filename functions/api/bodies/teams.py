from dataclasses import replace
from typing import Literal

from pydantic import ConfigDict, Field, RootModel, StrictBool

from core.settings.setting import Score
from core.tournament.roster import Team
from core.tournament.rulings import Adjust, Disqualify, Tiebreak, Withdraw
from functions.api.bodies.fields import Body, Name, Players, Reason, Table


class TeamPatch(Body):
    name: Name | None = None
    players: Players | None = None
    group: Name | None = Field(None, description="null takes it away, as it does `fixed_table`.")
    fixed_table: Table | None = None
    absent: StrictBool | None = Field(None, description="Leaves the team out of draws until it turns up.")

    def over(self, team: Team) -> Team:
        given = {field: value for field, value in self if field in self.model_fields_set}
        clearable = ("group", "fixed_table")
        return replace(
            team,
            **{field: value for field, value in given.items() if value is not None or field in clearable},
        )


class WithdrawRuling(Body):
    kind: Literal["withdraw"]
    reason: Reason

    def terms(self) -> Withdraw:
        return Withdraw()


class DisqualifyRuling(Body):
    """With a `player` and a `substitute`, the team plays on."""

    kind: Literal["disqualify"]
    reason: Reason
    player: Name | None = None
    substitute: Name | None = None

    def terms(self) -> Disqualify:
        return Disqualify(self.player, self.substitute)


class AdjustRuling(Body):
    kind: Literal["adjust"]
    reason: Reason
    points: Score

    def terms(self) -> Adjust:
        return Adjust(self.points)


class TiebreakRuling(Body):
    """Puts the team above those that it is level with. Of several, the earliest ranks highest."""

    kind: Literal["tiebreak"]
    reason: Reason

    def terms(self) -> Tiebreak:
        return Tiebreak()


class NewTeamRuling(RootModel[WithdrawRuling | DisqualifyRuling | AdjustRuling | TiebreakRuling]):
    model_config = ConfigDict(defer_build=True)

    root: WithdrawRuling | DisqualifyRuling | AdjustRuling | TiebreakRuling = Field(discriminator="kind")
