"""A round as it is drawn, before anyone has a table or a side."""

from dataclasses import dataclass

from core.pairing import Pairing

Pair = tuple[int, int]


def pair(one: int, other: int) -> Pair:
    """Two teams, named the same way whichever comes first."""
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True, slots=True)
class Lineup:
    games: tuple[Pair, ...]
    bye: int | None = None

    @staticmethod
    def of(pairing: Pairing) -> "Lineup":
        games = tuple(pair(match.ns, match.ew) for match in pairing.matches)
        return Lineup(games, next(iter(pairing.byes), None))

    def left_over(self, teams: tuple[int, ...]) -> list[int]:
        """The teams that have neither a game nor the bye."""
        playing = {team for game in self.games for team in game}
        return [team for team in teams if team not in playing and team != self.bye]
