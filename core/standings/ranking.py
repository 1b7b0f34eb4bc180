"""Putting the teams in order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from core.limits import MAX_RULINGS
from core.result import ResultsByRound
from core.stages.knockout import Knockout
from core.stages.plan import StagePlan
from core.standings.card import cards
from core.standings.periods import periods
from core.standings.points import Contender, contenders
from core.standings.tiebreaks import RANKING_KEYS, Figure, RankingKey
from core.tournament.rulings import Tiebreak
from core.tournament.tournament import TeamStatus, Tournament

Key = tuple[str, RankingKey]


@dataclass(frozen=True, slots=True)
class Place:
    team: Contender
    # None for a disqualified team.
    rank: int | None
    # The ranking key that puts this team above the next.
    decided_by: str | None = None

    @property
    def id(self) -> int:
        return self.team.card.team


@dataclass(frozen=True, slots=True)
class PoolPlace:
    pool: str
    # None for a disqualified team.
    rank: int | None


@dataclass(frozen=True)
class Standings:
    tournament: Tournament
    places: tuple[Place, ...]
    knockout: Knockout | None
    # The whole tournament's, when these are of one stage. They say who has won and who is out.
    overall: "Standings | None" = None
    # By team. Only the standings that are shown have them.
    in_pools: Mapping[int, PoolPlace] = field(default_factory=dict)
    # The first round that they leave out because it is hidden.
    hidden_from: int | None = None

    @property
    def winners(self) -> list[int]:
        return self.leaders if self.tournament.finished else []

    @cached_property
    def leaders(self) -> list[int]:
        return [place.id for place in (self.overall or self).places if place.rank == 1]

    def is_out(self, team: int) -> bool:
        """Whether it has left, missed a cut that has started, or been knocked out. No winner is out."""
        tournament, knockout = self.tournament, self.knockout
        if _is_title_decided(tournament, knockout) and team in self.leaders:
            return False
        admitted = tournament.plan[-1].admitted
        if tournament.rulings.departure(team) or (admitted is not None and team not in admitted):
            return True
        return bool(knockout and knockout.started and knockout.places.is_out(team))


def champion(tournament: Tournament, knockout: Knockout) -> int | None:
    """The team alone in first place, once the last game is won or play has ended."""
    if not _is_title_decided(tournament, knockout):
        return None
    first = standings(tournament, knockout.live).leaders
    return first[0] if len(first) == 1 else None


def _is_title_decided(tournament: Tournament, knockout: Knockout | None) -> bool:
    return tournament.finished or bool(knockout and knockout.started and knockout.last_winner)


def standings(tournament: Tournament, live: ResultsByRound) -> Standings:
    """`live` has the open rounds' games."""
    latest = {team.card.team: team for team in teams_by_period(tournament, live)}
    knockout = tournament.knockout(live)
    return Standings(
        tournament, in_order(tournament, list(latest.values()), _keys(tournament, knockout)), knockout
    )


def stage_standings(tournament: Tournament, live: ResultsByRound, plan: StagePlan) -> Standings:
    """Of the teams in a stage, on its games alone."""
    overall = standings(tournament, live)
    keys = _keys(tournament, overall.knockout if plan.stage.is_knockout else None)
    own_keys = [(name, key) for name, key in keys if name != "stage"]
    places = in_order(tournament, teams_of(tournament, live, plan.rounds, plan), own_keys)
    return replace(overall, places=places, overall=overall)


def teams_by_period(tournament: Tournament, live: ResultsByRound) -> Iterator[Contender]:
    """Every team, and then again those of each stage that starts from nothing."""
    for place, (plan, rounds) in enumerate(periods(tournament)):
        yield from teams_of(tournament, live, rounds, plan if place else None)


def teams_of(
    tournament: Tournament, live: ResultsByRound, rounds: range, plan: StagePlan | None
) -> list[Contender]:
    """With their figures for these rounds. A `plan` leaves out those that missed its cut."""
    teams = contenders(cards(tournament, live, rounds), tournament.settings)
    admitted = plan.admitted if plan else None
    return [team for team in teams if admitted is None or team.card.team in admitted]


def in_order(tournament: Tournament, teams: Sequence[Contender], keys: Sequence[Key]) -> tuple[Place, ...]:
    out = {
        team.card.team for team in teams if tournament.status_of(team.card.team) is TeamStatus.DISQUALIFIED
    }
    ranked = _rank([team for team in teams if team.card.team not in out], keys, first=1)
    unranked = (Place(team, None) for team in teams if team.card.team in out)
    return (*ranked, *unranked)


def _keys(tournament: Tournament, knockout: Knockout | None) -> list[Key]:
    """How far a team got comes before all that the organizer chose."""
    reached = [plan for plan in tournament.plan if tournament.has_reached(plan)]
    clock = knockout.started[0].clock if knockout and knockout.started else None
    progress = knockout.places.progress() if knockout and clock else {}

    def stage(level: Sequence[Contender]) -> list[int]:
        return [sum(team.card.team in (plan.admitted or ()) for plan in reached) for team in level]

    def bracket(level: Sequence[Contender]) -> list[int]:
        return [progress.get(team.card.team, 0) for team in level]

    def are_done(level: Sequence[Contender]) -> bool:
        """Whether they went out of the knockout together, or were still in it when play ended."""
        team = level[0].card.team
        return bool(knockout and team in progress and (tournament.finished or knockout.places.is_out(team)))

    def tiebreak(level: Sequence[Contender]) -> Sequence[Figure]:
        if clock and are_done(level):
            return [_play_off(tournament, team.card.team, clock.started_at) for team in level]
        return RANKING_KEYS["tiebreak"](level)

    def unless_done(key: RankingKey) -> RankingKey:
        # Byes give teams different numbers of games, so points cannot part those that got equally far.
        return lambda level: [0] * len(level) if are_done(level) else key(level)

    chosen = [(name, unless_done(RANKING_KEYS[name])) for name in tournament.settings.standings.ranking]
    return [("stage", stage), ("bracket", bracket), *chosen, ("tiebreak", tiebreak)]


def _play_off(tournament: Tournament, team: int, began: datetime) -> int:
    """The earliest ranks highest. A tiebreak from before the knockout began settled the cut, not this."""
    tiebreaks = (ruling for ruling in tournament.rulings.on(team) if isinstance(ruling.terms, Tiebreak))
    return -next((ruling.id for ruling in tiebreaks if ruling.stamp.at > began), MAX_RULINGS + 1)


def _rank(level: Sequence[Contender], keys: Sequence[Key], first: int) -> list[Place]:
    """Split level teams by the first key, and each group that is still level by the rest."""
    if len(level) < 2 or not keys:
        return [Place(team, first) for team in level]
    name, key = keys[0]
    groups: dict[Figure, list[Contender]] = {}
    for team, figure in zip(level, key(level), strict=True):
        groups.setdefault(figure, []).append(team)
    places: list[Place] = []
    for figure in sorted(groups, reverse=True):
        if places:
            places[-1] = replace(places[-1], decided_by=name)
        places += _rank(groups[figure], keys[1:], first + len(places))
    return places
