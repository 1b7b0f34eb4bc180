from dataclasses import replace
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, RootModel, StrictBool

from core.limits import MAX_ROUNDS
from core.refusals import InvalidField
from core.settings.setting import Score
from core.tournament.roster import Team
from core.tournament.rulings import Adjust, BuyBack, Disqualify, Tiebreak, Withdraw
from functions.api.bodies.fields import Body, Name, Number, Players, Pool, Reason, Seed, Table


class TeamPatch(Body):
    name: Name | None = None
    players: Players | None = None
    group: Name | None = Field(None, description="null takes it away, as it does the next three.")
    fixed_table: Table | None = None
    seed: Seed | None = None
    pool: Pool | None = Field(None, description="Until the stage that has pools starts.")
    member: Number | None = Field(None, description="In a night of a season: the member that it really is.")
    absent: StrictBool | None = Field(None, description="Leaves the team out of draws until it turns up.")

    def over(self, team: Team) -> Team:
        return replace(team, **self.changes("group", "fixed_table", "seed", "pool"))


class WithdrawRuling(Body):
    kind: Literal["withdraw"]
    reason: Reason
    substitute: Name | None = Field(
        None, description="Where people enter alone: who finishes the game under way."
    )

    def terms(self) -> Withdraw:
        return Withdraw(self.substitute)


class DisqualifyRuling(Body):
    """With a `player` and a `substitute`, the team plays on. A person's `substitute` is as for `withdraw`."""

    kind: Literal["disqualify"]
    reason: Reason
    player: Name | None = None
    substitute: Name | None = None

    def terms(self) -> Disqualify:
        return Disqualify(self.player, self.substitute)


class AdjustRuling(Body):
    """Adds `points`, `wins` or both to the team's standing. A negative number takes them off."""

    kind: Literal["adjust"]
    reason: Reason
    points: Score = 0
    wins: Annotated[int, Field(strict=True, ge=-MAX_ROUNDS, le=MAX_ROUNDS)] = 0

    def terms(self) -> Adjust:
        if self.model_fields_set.isdisjoint(("points", "wins")):
            raise InvalidField("points", "Give the points to add or take off, the wins, or both.")
        return Adjust(self.points, self.wins)


class TiebreakRuling(Body):
    """Puts the team above those that it is level with. Of several, the earliest ranks highest."""

    kind: Literal["tiebreak"]
    reason: Reason

    def terms(self) -> Tiebreak:
        return Tiebreak()


class BuyBackRuling(Body):
    """Forgives a defeat: the first in a double elimination with `buy_back`, or any in open play."""

    kind: Literal["buy_back"]
    reason: Reason = "Bought back"

    def terms(self) -> BuyBack:
        return BuyBack()


_AnyRuling = WithdrawRuling | DisqualifyRuling | AdjustRuling | TiebreakRuling | BuyBackRuling


class NewTeamRuling(RootModel[_AnyRuling]):
    model_config = ConfigDict(defer_build=True)

    root: _AnyRuling = Field(discriminator="kind")
