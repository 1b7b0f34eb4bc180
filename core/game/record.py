"""What a game's log leaves in force."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from core.game.log import Action, Entry, Finished, Forfeit, HandRecorded, Penalty, Ruled
from core.result import EndedBy
from core.seats import Seat, Side


@dataclass(frozen=True, slots=True)
class Record:
    hands: tuple[HandRecorded, ...] = ()
    rulings: tuple[Ruled, ...] = ()
    finished: EndedBy | None = None

    @staticmethod
    def of(entries: Iterable[Entry]) -> "Record":
        return reduce(Record.after, (entry.action for entry in entries), Record())

    def after(self, action: Action) -> "Record":
        match action:
            case HandRecorded():
                return replace(self, hands=(*self.hands, action))
            case Finished(ended_by):
                return replace(self, finished=ended_by)
            case Ruled():
                return replace(self, rulings=(*self.rulings, action))

    @property
    def next_hand(self) -> int:
        return len(self.hands) + 1

    @property
    def penalties(self) -> list[Penalty]:
        return [ruled.terms for ruled in self.rulings if isinstance(ruled.terms, Penalty)]

    @property
    def forfeited(self) -> set[Side]:
        return {
            side for ruled in self.rulings if isinstance(ruled.terms, Forfeit) for side in ruled.terms.sides
        }

    def turn_to_deal(self, number: int) -> Seat | None:
        """Whose deal that hand is, going clockwise from the last hand before it that names its dealer."""
        turn: Seat | None = None
        for recorded in self.hands[: number - 1]:
            dealer = recorded.hand.dealer or turn
            turn = dealer.left if dealer else None
        return turn
