from typing import Literal

from core.seats import Side
from core.tournament.discipline import Charge
from functions.api.bodies.fields import Body, Name, Number, Reason


class PenaltyRuling(Body):
    kind: Literal["penalty"]
    reason: Reason
    side: Side
    offence: Name = "cheating"
    hand: Number | None = None
    monitor_name: Name | None = None

    def charge(self) -> Charge:
        return Charge(self.side, self.offence, self.hand, self.monitor_name)
