"""The coming rounds during a search: first meetings only, with some teams perhaps still waiting for one."""

from collections.abc import Sequence

from core.draw.field import Field
from core.draw.lineup import Lineup


class PartialSchedule:
    def __init__(self, field: Field, byes: Sequence[int | None]) -> None:
        self._met = field.met
        self._opponents: list[dict[int, int]] = [{} for _ in byes]
        self._round_against: dict[int, dict[int, int]] = {team: {} for team in field.teams}
        self.byes = list(byes)
        self.waiting = [{team for team in field.teams if team != bye} for bye in byes]
        self.games = 0

    def are_strangers(self, team: int, other: int) -> bool:
        """They have not met, and no round of the schedule has them meet."""
        return other != team and other not in self._met[team] and other not in self._round_against[team]

    def are_booked(self, team: int, other: int) -> bool:
        return other in self._round_against[team]

    def book(self, index: int, team: int, other: int) -> None:
        """Give a waiting team a game, removing any that is in its way."""
        if self.are_booked(team, other):
            self._unbook(self._round_against[team][other], other)
        if other in self._opponents[index]:
            self._unbook(index, other)
        self._opponents[index][team], self._opponents[index][other] = other, team
        self._round_against[team][other] = self._round_against[other][team] = index
        self.waiting[index] -= {team, other}
        self.games += 1

    def pass_bye(self, index: int, holder: int, team: int) -> None:
        """A waiting team takes the bye, and its holder waits instead."""
        self.byes[index] = team
        self.waiting[index] ^= {holder, team}

    def lineups(self) -> list[Lineup]:
        return [
            Lineup(tuple((team, other) for team, other in opponents.items() if team < other), bye)
            for opponents, bye in zip(self._opponents, self.byes, strict=True)
        ]

    def _unbook(self, index: int, team: int) -> None:
        other = self._opponents[index].pop(team)
        del self._opponents[index][other], self._round_against[team][other], self._round_against[other][team]
        self.waiting[index] |= {team, other}
        self.games -= 1
