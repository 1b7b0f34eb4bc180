"""Sitting out in turn."""

from collections import Counter
from collections.abc import Iterable

from core.draw.field import Field


def next_to_sit_out(field: Field, had: Counter[int], in_order: Iterable[int]) -> set[int]:
    """Those left over: whoever has sat out least, with late arrivals last, and otherwise in this order."""
    in_line = sorted(in_order, key=lambda person: (had[person], person in field.late))
    return set(in_line[: len(field.teams) % 4])
