"""Putting the teams in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.result import Results
from core.standings.card import cards
from core.standings.points import Contender, contenders
from core.standings.tiebreaks import RANKING_KEYS
from core.tournament.tournament import TeamStatus, Tournament


@dataclass(frozen=True, slots=True)
class Place:
    team: Contender
    # None for a disqualified team.
    rank: int | None
    # The ranking key that puts this team above the next.
    decided_by: str | None = None


@dataclass(frozen=True, eq=False)
class Standings:
    tournament: Tournament
    places: tuple[Place, ...]

    @property
    def winners(self) -> list[int]:
        return [place.team.card.team for place in self.places if place.rank == 1 and self.tournament.finished]


def standings(tournament: Tournament, live: Results) -> Standings:
    """`live` has the open round's games."""
    teams = contenders(cards(tournament, live), tournament.settings.standings)
    out = {
        team.card.team for team in teams if tournament.status_of(team.card.team) is TeamStatus.DISQUALIFIED
    }
    keys = (*tournament.settings.standings.ranking, "tiebreak")
    ranked = _rank([team for team in teams if team.card.team not in out], keys, first=1)
    return Standings(tournament, (*ranked, *(Place(team, None) for team in teams if team.card.team in out)))


def _rank(level: Sequence[Contender], keys: Sequence[str], first: int) -> list[Place]:
    """Split level teams by the first key, and each group that is still level by the rest."""
    if len(level) < 2 or not keys:
        return [Place(team, first) for team in level]
    groups: dict[int, list[Contender]] = {}
    for team, figure in zip(level, RANKING_KEYS[keys[0]](level), strict=True):
        groups.setdefault(figure, []).append(team)
    places: list[Place] = []
    for figure in sorted(groups, reverse=True):
        if places:
            places[-1] = replace(places[-1], decided_by=keys[0])
        places += _rank(groups[figure], keys[1:], first + len(places))
    return places
