"""The season's table, worked out afresh from its nights' summaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from core.season.scoring import Scoring
from core.season.season import Member, Season
from core.season.summary import Finish, NightSummary

# Exact, since shared places earn thirds, and totals are compared.
Earned = int | Fraction


@dataclass(frozen=True, slots=True)
class SeasonPlace:
    member: Member
    points: Earned
    # What each night gave, or None.
    nights: tuple[Earned | None, ...]
    # Whether each of those is in `points`.
    counted: tuple[bool, ...]
    rank: int = 0


def season_standings(season: Season, summaries: Mapping[str, NightSummary]) -> list[SeasonPlace]:
    nights = [
        _earnings(summaries[night.id].finishes, season.scoring) if night.counts else {}
        for night in season.nights
    ]
    unranked = (
        _place(member, tuple(night.get(member.id) for night in nights), season.scoring.best)
        for member in season.members
    )
    places: list[SeasonPlace] = []
    for _, level in groupby(sorted(unranked, key=lambda place: -place.points), lambda place: place.points):
        places += [replace(place, rank=len(places) + 1) for place in level]
    return places


def _earnings(finishes: Sequence[Finish], scoring: Scoring) -> dict[int, Earned]:
    ranked = [finish for finish in finishes if finish.rank is not None]
    earned: dict[int, Earned] = {finish.member: 0 for finish in finishes}
    if scoring.by == "places":
        return earned | _for_places(ranked, scoring.places)
    return earned | {each.member: each.wins if scoring.by == "wins" else each.points for each in ranked}


def _for_places(ranked: Sequence[Finish], worth: Sequence[int]) -> dict[int, Earned]:
    """Places are counted again, so that one who never came takes none. A shared rank earns their mean."""
    earned: dict[int, Earned] = {}
    for _, level in groupby(ranked, lambda finish: finish.rank):
        members, above = [finish.member for finish in level], len(earned)
        earned |= dict.fromkeys(members, Fraction(sum(worth[above : above + len(members)]), len(members)))
    return earned


def _place(member: Member, nights: tuple[Earned | None, ...], best: int | None) -> SeasonPlace:
    """Of two equal nights, the later is dropped."""
    played = {index: earned for index, earned in enumerate(nights) if earned is not None}
    kept = set(sorted(played, key=played.__getitem__, reverse=True)[:best])
    counted = tuple(index in kept for index in range(len(nights)))
    return SeasonPlace(member, sum(played[index] for index in kept), nights, counted)
