"""Random lots that anyone can repeat from the seed. `random` may change between versions of Python."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Lots:
    """A run of lots. Lot n is the SHA-256 of `seed:n`, read as one big-endian number."""

    def __init__(self, seed: str) -> None:
        # JSON can carry half of a surrogate pair, which plain UTF-8 refuses.
        self._seed = seed.encode("utf-8", "surrogatepass")
        self._numbers = count()

    def below(self, limit: int) -> int:
        lot = sha256(b"%b:%d" % (self._seed, next(self._numbers))).digest()
        return int.from_bytes(lot, "big") % limit

    def toss(self) -> bool:
        return self.below(2) == 1

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        order = list(things)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return order
