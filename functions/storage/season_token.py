"""The small item that a season's token is checked against. A request to a night reads it with the root."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SeasonToken:
    season: str
    # How many times it has been replaced.
    epoch: int = 0
