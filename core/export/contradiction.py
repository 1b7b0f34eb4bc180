from collections.abc import Hashable, Sequence

from core.refusals import Invalid


class Contradiction(Invalid):
    def __init__(self, fault: str) -> None:
        super().__init__(f"This export cannot be imported: {fault}. Export the tournament again.")


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Contradiction(otherwise)


def are_distinct(values: Sequence[Hashable]) -> bool:
    return len(set(values)) == len(values)
