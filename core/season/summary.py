"""All that a season needs to know of one night."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from core.standings.ranking import standings, teams_by_period
from core.tournament.tournament import Tournament, TournamentStatus
from core.tournament.visibility import Visibility


@dataclass(frozen=True, slots=True)
class Finish:
    member: int
    # None for one who was disqualified.
    rank: int | None
    points: int
    wins: int


@dataclass(frozen=True, slots=True)
class NightSummary:
    name: str
    status: TournamentStatus
    created_at: datetime
    # All on its roster, whether or not they played.
    members: tuple[int, ...]
    # Of those who took part, best first. Empty until the season may use the night's results.
    finishes: tuple[Finish, ...] = ()


def has_results_for_season(night: Tournament) -> bool:
    """The one test of whether a night's results may count yet. Until it passes, none leaves the night."""
    return night.finished and not Visibility.of(night).hides_standings(night)


def summary_of(night: Tournament) -> NightSummary:
    members = tuple(team.member for team in night.roster.teams if team.member)
    finishes = _finishes(night) if has_results_for_season(night) else ()
    return NightSummary(night.name, night.status, night.created_at, members, finishes)


def _finishes(night: Tournament) -> tuple[Finish, ...]:
    drawn = {team for round in night.started_rounds for team in round.pairing.teams}
    points, wins = Counter[int](), Counter[int]()
    # Or a final that starts from nothing would leave the finalists with less than those whom they beat.
    for team in teams_by_period(night, {}):
        points[team.card.team] += team.points
        wins[team.card.team] += team.card.wins
    return tuple(
        Finish(member, place.rank, points[place.id], wins[place.id])
        for place in standings(night, {}).places
        if (member := night.roster.team(place.id).member)
        and (place.id in drawn or points[place.id] or wins[place.id])
    )
