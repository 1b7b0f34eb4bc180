from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from core.actor import Stamp
from core.events import Event, RoundEvent, RoundEventType, TeamName
from core.game.terms import Forfeit, Penalty
from core.limits import MAX_ROUNDS
from core.pairing import Match
from core.refusals import NotFound, WrongState
from core.result import Result, ResultsByRound
from core.round import Round
from core.settings import Rules, Settings
from core.stages.knockout import Knockout
from core.stages.plan import StagePlan, lay_out
from core.stages.pools import Pools
from core.stages.round_by_round import RoundByRound
from core.tournament.roster import Roster, Team
from core.tournament.rulings import Ruling, RulingBook

if TYPE_CHECKING:
    from core.tournament.open_play import OpenPlay


class TournamentStatus(StrEnum):
    REGISTERING = "registering"
    RUNNING = "running"
    FINISHED = "finished"


class TeamStatus(StrEnum):
    ACTIVE = "active"
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"


@dataclass(frozen=True, slots=True)
class HeldBack:
    """A game that the organizer keeps from being called. If its round is drawn again, the hold lapses."""

    round: int
    match: Match


@dataclass(frozen=True, slots=True)
class SeasonName:
    id: str
    name: str


@dataclass(frozen=True)
class Tournament:
    """Everything but the games' logs."""

    id: str
    name: str
    created_at: datetime
    settings: Settings
    roster: Roster = field(default_factory=Roster)
    rulings: RulingBook = field(default_factory=RulingBook)
    # Those drawn, in order.
    rounds: tuple[Round, ...] = ()
    # The highest version of any round since dropped, so that one drawn in its place never has a lower.
    dropped_version: int = 0
    finished: bool = False
    # By the organizer's choice, so that no correction opens it again.
    finished_early: bool = False
    # No more games are called, and the stage ends when those under way have.
    calling_stopped: bool = False
    # Tables to which no game is called.
    closed_tables: tuple[int, ...] = ()
    held_back: tuple[HeldBack, ...] = ()
    # The season that it is a night of.
    season: SeasonName | None = None
    # Announced since the tournament was loaded, to be stored with the change.
    news: tuple[Event, ...] = ()

    @property
    def status(self) -> TournamentStatus:
        if self.finished:
            return TournamentStatus.FINISHED
        return TournamentStatus.RUNNING if self.current_round else TournamentStatus.REGISTERING

    @property
    def started_rounds(self) -> list[Round]:
        return [round for round in self.rounds if round.has_started]

    @property
    def length(self) -> int:
        """In rounds: as planned or, once it has finished, as played."""
        return len(self.started_rounds) if self.finished else min(self.last_round, MAX_ROUNDS)

    @cached_property
    def plan(self) -> tuple[StagePlan, ...]:
        by_hand = {team.id: team.pool for team in self.roster.teams if team.pool}
        *earlier, last = lay_out(self.settings.stages, self.started_rounds, self.playing, by_hand)
        # A correction can leave a match wanting a game when all the rounds planned for it are closed.
        is_at_end = last.stage.is_knockout and self.next_round > last.last and not self.open_rounds
        may_grow = is_at_end and last.last < MAX_ROUNDS and not self.started_rounds[-1].ends_stage
        if may_grow and not last.stage.is_called and self._knockout_in(last, {}).next_round:
            last = replace(last, rounds=range(last.first, last.last + 2))
        return *earlier, last

    @property
    def last_round(self) -> int:
        """As planned for the teams that are playing now."""
        return self.plan[-1].last

    @property
    def next_round(self) -> int:
        return len(self.started_rounds) + 1

    @property
    def stage_to_pair(self) -> StagePlan | None:
        """The next round's stage, unless the stage before it is still being played."""
        if self.next_round > self.last_round:
            return None
        plan = self.span_of(self.next_round)
        return None if self.open_rounds and not self.has_reached(plan) else plan

    def span_of(self, number: int) -> StagePlan:
        self.require_planned(number)
        return next(plan for plan in self.plan if number in plan.rounds)

    def has_reached(self, plan: StagePlan) -> bool:
        return plan.first < self.next_round

    def pools_in(self, plan: StagePlan) -> Pools:
        """Empty until they are drawn."""
        opening = self.find_round(plan.first)
        return opening.pools if opening else Pools()

    @cached_property
    def latest_pools(self) -> Pools:
        return next((round.pools for round in reversed(self.rounds) if round.pools), Pools())

    def is_called(self, round: Round) -> bool:
        """Whether its games are called to tables, even if it has not started."""
        return round.calling is not None if round.has_started else self.span_of(round.number).stage.is_called

    def is_knockout(self, number: int) -> bool:
        return self.settings.stages[-1].is_knockout and number >= self.plan[-1].first

    @property
    def is_in_called_knockout(self) -> bool:
        """From its start on."""
        current = self.current_round
        return bool(current and current.is_in_called_knockout)

    def rules_for(self, number: int) -> Rules:
        """Of a round that has not started."""
        stage = self.span_of(number).stage
        knockout = self.knockout() if stage.final else None
        if knockout and (knockout.round_due(number) or 0) >= knockout.bracket.final_round:
            return self.settings.rules_in_final(stage)
        return self.settings.rules_in(stage)

    def name_of(self, round: Round) -> str:
        knockout = self.knockout() if self.is_knockout(round.number) else None
        return knockout.name_of(round) if knockout else f"Round {round.number}"

    def games_that_count(self, round: Round) -> Sequence[Match]:
        """All but those of matches that a correction has decided without them."""
        knockout = self.knockout() if self.is_knockout(round.number) else None
        if knockout is None or knockout.game_number(round) == 1:
            return round.pairing.matches
        return [game for game in round.pairing.matches if not knockout.is_spare(round, game)]

    def knockout(self, live: ResultsByRound | None = None) -> Knockout | None:
        """Only the last stage can be one. `live` has the open rounds' games."""
        if not self.settings.stages[-1].is_knockout:
            return None
        return self._knockout_in(self.plan[-1], live) if live else self._knockout

    @cached_property
    def _knockout(self) -> Knockout:
        """Kept, so that the hands of a round do not each fill in the bracket again."""
        return self._knockout_in(self.plan[-1], {})

    def _knockout_in(self, plan: StagePlan, live: ResultsByRound) -> Knockout:
        opening, started = self.find_round(plan.first), self.started_rounds[plan.first - 1 :]
        seeds = opening.entrants if opening else None
        if not (started and started[0].calling):
            return RoundByRound(plan, seeds, started, self.playing, live, self.finished, self.rulings)
        # Imported here, since no hand needs it unless its knockout is called.
        from core.stages.called_knockout import CalledKnockout

        # An absent team keeps its place, and its games wait.
        staying = frozenset(seeds or ()) - self.rulings.departed
        return CalledKnockout(plan, seeds, started, staying, live, self.finished, self.rulings)

    @property
    def current_round(self) -> Round | None:
        """The latest started."""
        return next((round for round in reversed(self.rounds) if round.has_started), None)

    @property
    def open_rounds(self) -> list[Round]:
        """They follow the closed ones, and are of one stage. Played round by round, it has one at most."""
        return [round for round in self.rounds if round.is_open]

    @property
    def called_stage(self) -> StagePlan | None:
        """The stage whose games are being called to tables: from its start until its last round closes."""
        current = self.current_round
        if self.finished or not (current and current.calling):
            return None
        plan = self.span_of(current.number)
        return plan if plan.stage.is_called and (current.is_open or current.number < plan.last) else None

    @property
    def calls_no_more(self) -> bool:
        """Whether the stage is to end with the games under way: it was stopped, or open play has run out."""
        return self.calling_stopped or any(round.ends_stage for round in self.open_rounds)

    @cached_property
    def open_play(self) -> "OpenPlay | None":
        """While such a stage is being played. A hand never asks, and so never loads it."""
        from core.tournament.open_play import OpenPlay

        return OpenPlay.of(self)

    @property
    def rounds_in_play(self) -> list[Round]:
        """Those whose games may be called: the open ones, and the drawn ones that follow with no gap."""
        if not (plan := self.called_stage):
            return []
        unbroken = (round for number, round in enumerate(self.rounds, 1) if round.number == number)
        return [round for round in unbroken if round.number in plan.rounds and not round.close]

    @property
    def active_teams(self) -> list[Team]:
        return [team for team in self.roster.teams if self.status_of(team.id) is TeamStatus.ACTIVE]

    @cached_property
    def playing(self) -> frozenset[int]:
        return self.roster.present - self.rulings.departed

    @cached_property
    def have_played(self) -> frozenset[int]:
        """Those with a game or a bye in a round that has started."""
        return frozenset().union(*(round.pairing.teams for round in self.started_rounds))

    def team(self, id: int) -> Team:
        """For an id that a caller gave, which may be nobody's."""
        return self.roster.team(id, self.settings.words)

    def ruled_on(self, ruling: Ruling) -> TeamName | None:
        """A team, a person, or both partners of a side."""
        if isinstance(ruling.terms, Penalty) and ruling.terms.offenders:
            return self.roster.side(ruling.terms.offenders)
        if ruling.team is None:
            return None
        round = self.find_round(ruling.round or 0) if isinstance(ruling.terms, Forfeit) else None
        match = round.pairing.by_team.get(ruling.team) if round and not ruling.taken_back else None
        return self.roster.side(match.members(match.side_of(ruling.team)) if match else (ruling.team,))

    def status_of(self, team: int) -> TeamStatus:
        if departure := self.rulings.departure(team):
            return TeamStatus.DISQUALIFIED if departure.disqualifies else TeamStatus.WITHDRAWN
        return TeamStatus.ABSENT if self.roster.team(team).absent else TeamStatus.ACTIVE

    def is_to_be_played(self, held: HeldBack) -> bool:
        round = self.find_round(held.round)
        return bool(round and not round.close and round.pairing.by_table.get(held.match.table) == held.match)

    def find_round(self, number: int) -> Round | None:
        return next((round for round in self.rounds if round.number == number), None)

    def round(self, number: int) -> Round:
        if round := self.find_round(number):
            return round
        self.require_planned(number)
        raise NotFound(f"Round {number} has not been drawn yet.")

    def require_planned(self, number: int) -> None:
        if not 1 <= number <= self.last_round:
            raise NotFound(f"There is no round {number}; the last is round {self.last_round}.")

    def require_unfinished(self) -> None:
        if self.finished:
            raise WrongState("The tournament has finished.")

    def announcing(self, *events: Event) -> "Tournament":
        return replace(self, news=(*self.news, *events))

    def with_ruling(self, ruling: Ruling) -> "Tournament":
        if ruling.takes_team_out:
            others = (round for round in self.open_rounds if round.calling and round.number != ruling.round)
            numbers = tuple(round.number for round in others if ruling.team in round.pairing.by_team)
            ruling = replace(ruling, other_rounds=numbers)
        return replace(self, rulings=self.rulings.adding(ruling))

    def without_ruling(self, id: int, stamp: Stamp) -> "Tournament":
        return replace(self, rulings=self.rulings.taking_back(id, stamp))

    def with_round(self, round: Round) -> "Tournament":
        others = (other for other in self.rounds if other.number != round.number)
        return replace(self, rounds=tuple(sorted((*others, round), key=lambda round: round.number)))

    def with_result(self, number: int, result: Result) -> "Tournament":
        """A closed round's results are always those of its games, and so are the noted ones not in play."""
        round = self.round(number)
        if round.results:
            return self.with_round(round.knowing(result))
        noted = round.noted.by_table.get(result.table)
        if noted is None:
            # A bracket may give a slot to other teams, so it must know of every game that has a log.
            return self.noting(number, result) if round.is_in_called_knockout else self
        is_in_play = noted.is_at_table and result.is_at_table and noted.at_table == result.at_table
        return self if is_in_play else self.noting(number, result)

    def noting(self, number: int, *results: Result) -> "Tournament":
        """For a draw that follows single games. Once a game is noted, `with_result` keeps its entry."""
        return self.with_round(self.round(number).knowing(*results))

    def without_rounds_after(self, last: int) -> "Tournament":
        if not self.rounds or self.rounds[-1].number <= last:
            return self
        version = max((round.version for round in self.rounds if round.number > last), default=0)
        rounds = tuple(round for round in self.rounds if round.number <= last)
        return replace(self, rounds=rounds, dropped_version=max(version, self.dropped_version))

    def with_changed_round(self, round: Round, event: RoundEventType, at: datetime) -> "Tournament":
        """With the next version of that round, and the event that says so."""
        round = replace(round, version=round.version + 1)
        return self.with_round(round).announcing(RoundEvent.of(event, round, at))
