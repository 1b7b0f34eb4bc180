"""Where a game's log leaves it, in a stage that calls its games to tables."""

from dataclasses import dataclass, replace
from datetime import datetime

from core.game.clock import Sitting
from core.game.log import Called, SentBack, TableFreed


@dataclass(frozen=True, slots=True)
class Place:
    # None while it waits. It stays once the table is freed.
    at_table: int | None = None
    sitting: Sitting | None = None
    freed_at: datetime | None = None
    # Whether any play has been entered since the call.
    seated: bool = False
    # Every table that it has been called to, since any of them may have hands still to send.
    tables: frozenset[int] = frozenset()
    # On its clock when it last ended, if it was timed.
    seconds_left: int | None = None

    def after(self, action: Called | SentBack | TableFreed) -> "Place":
        match action:
            case Called(table, sitting):
                return replace(
                    self, at_table=table, sitting=sitting, freed_at=None, tables=self.tables | {table}
                )
            case SentBack():
                return Place(tables=self.tables, seconds_left=self.seconds_left)
            case TableFreed(at, clock_changes, seconds_left):
                sitting_over = self.sitting and replace(self.sitting, end_of_changes=clock_changes)
                return replace(self, sitting=sitting_over, freed_at=at, seconds_left=seconds_left)
