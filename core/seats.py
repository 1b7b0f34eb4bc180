"""Who sits where at a table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


class Side(StrEnum):
    NS = "ns"
    EW = "ew"

    @property
    def other(self) -> "Side":
        return Side.EW if self is Side.NS else Side.NS

    @property
    def label(self) -> str:
        return "North-south" if self is Side.NS else "East-west"


class Seat(StrEnum):
    """In clockwise order."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def left(self) -> "Seat":
        return _LEFT_OF[self]


_LEFT_OF = {Seat.NORTH: Seat.EAST, Seat.EAST: Seat.SOUTH, Seat.SOUTH: Seat.WEST, Seat.WEST: Seat.NORTH}


@dataclass(frozen=True)
class Sides(Generic[T]):
    """One of something for each side."""

    ns: T
    ew: T

    def __getitem__(self, side: Side) -> T:
        return self.ns if side is Side.NS else self.ew


PARTNERS = Sides(ns=(Seat.NORTH, Seat.SOUTH), ew=(Seat.EAST, Seat.WEST))
