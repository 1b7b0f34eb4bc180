"""Which game is at which table. The games' logs say the same; this saves reading them all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.result import Result

# A game's round, and its number in that round.
Address = tuple[int, int]
# A waiting game's place in the order of calls: the lowest goes first.
Rank = tuple[int, ...]

_A_ROUND = 10_000


def code_of(round: int, number: int) -> int:
    """An address as one number, which is small to store."""
    return round * _A_ROUND + number


def address_of(code: int) -> Address:
    return divmod(abs(code), _A_ROUND)


@dataclass(frozen=True)
class Hall:
    """Every call reads and writes it, so it takes about three bytes a table."""

    # From table 1 on, the code of its game: negative once the table is freed, and 0 if it has had none.
    tables: tuple[int, ...] = ()
    # For each open round, a bit for each game that is over and has given up its table, by its number.
    freed: dict[int, int] = field(default_factory=dict)
    # By code, the games that the organizer has sent to a later place in the queue.
    put_back: dict[int, Rank] = field(default_factory=dict)
    # Of the games played so far, from call to freeing.
    games_timed: int = 0
    seconds_taken: int = 0

    @cached_property
    def in_play(self) -> Mapping[int, Address]:
        """By table."""
        return {table: divmod(code, _A_ROUND) for table, code in enumerate(self.tables, 1) if code > 0}

    def last_at(self, table: int) -> Address | None:
        """The game there now, or else the last that was freed there."""
        code = self.tables[table - 1] if table <= len(self.tables) else 0
        return address_of(code) if code else None

    def is_freed(self, round: int, number: int) -> bool:
        return bool(self.freed.get(round, 0) >> number & 1)

    def with_results(self, results: Iterable[tuple[int, Result]]) -> "Hall":
        """With these games, each given with its round, where their results say that they are."""
        tables, freed, put_back = list(self.tables), dict(self.freed), dict(self.put_back)
        for round, result in results:
            code = code_of(round, result.table)
            for entry in (code, -code):
                if entry in tables:
                    tables[tables.index(entry)] = 0
            if table := result.at_table:
                tables += [0] * (table - len(tables))
                tables[table - 1] = (tables[table - 1] or -code) if result.freed else code
            if table or result.freed:
                put_back.pop(code, None)
            bit, bits = 1 << result.table, freed.get(round, 0)
            freed[round] = bits | bit if result.freed else bits & ~bit
        return replace(self, tables=tuple(tables), freed=freed, put_back=put_back)

    def without_rounds_before(self, first: int) -> "Hall":
        """They have closed, which frees any table that their games still had."""
        least = code_of(first, 0)
        return replace(
            self,
            tables=tuple([-code if 0 < code < least else code for code in self.tables]),
            freed={round: bits for round, bits in self.freed.items() if round >= first},
            put_back={code: rank for code, rank in self.put_back.items() if code >= least},
        )

    def putting_back(self, address: Address, rank: Rank) -> "Hall":
        return replace(self, put_back=self.put_back | {code_of(*address): rank})

    def timing(self, seconds: float) -> "Hall":
        taken = self.seconds_taken + round(seconds)
        return replace(self, games_timed=self.games_timed + 1, seconds_taken=taken)
