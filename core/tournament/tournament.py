from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from core.actor import Stamp
from core.events import Event, RoundEvent, RoundEventType
from core.refusals import NotFound, WrongState
from core.result import Result
from core.round import Round
from core.settings import Settings
from core.tournament.roster import Roster, Team
from core.tournament.rulings import Ruling, RulingBook


class TournamentStatus(StrEnum):
    REGISTERING = "registering"
    RUNNING = "running"
    FINISHED = "finished"


class TeamStatus(StrEnum):
    ACTIVE = "active"
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"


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
        return len(self.started_rounds) if self.finished else self.settings.rounds

    @property
    def current_round(self) -> Round | None:
        """The latest started."""
        return next((round for round in reversed(self.rounds) if round.has_started), None)

    @property
    def open_round(self) -> Round | None:
        current = self.current_round
        return current if current and current.is_open else None

    @property
    def active_teams(self) -> list[Team]:
        return [team for team in self.roster.teams if self.status_of(team.id) is TeamStatus.ACTIVE]

    def status_of(self, team: int) -> TeamStatus:
        if departure := self.rulings.departure(team):
            return TeamStatus.DISQUALIFIED if departure.disqualifies else TeamStatus.WITHDRAWN
        return TeamStatus.ABSENT if self.roster.team(team).absent else TeamStatus.ACTIVE

    def find_round(self, number: int) -> Round | None:
        return next((round for round in self.rounds if round.number == number), None)

    def round(self, number: int) -> Round:
        if round := self.find_round(number):
            return round
        self.require_planned(number)
        raise NotFound(f"Round {number} has not been drawn yet.")

    def require_planned(self, number: int) -> None:
        if not 1 <= number <= self.settings.rounds:
            raise NotFound(f"There is no round {number}; the last is round {self.settings.rounds}.")

    def require_unfinished(self) -> None:
        if self.finished:
            raise WrongState("The tournament has finished.")

    def announcing(self, *events: Event) -> "Tournament":
        return replace(self, news=(*self.news, *events))

    def with_ruling(self, ruling: Ruling) -> "Tournament":
        return replace(self, rulings=self.rulings.adding(ruling))

    def without_ruling(self, id: int, stamp: Stamp) -> "Tournament":
        return replace(self, rulings=self.rulings.taking_back(id, stamp))

    def with_round(self, round: Round) -> "Tournament":
        others = (other for other in self.rounds if other.number != round.number)
        return replace(self, rounds=tuple(sorted((*others, round), key=lambda round: round.number)))

    def with_result(self, number: int, result: Result) -> "Tournament":
        """A closed round's results are always those of its games."""
        round = self.round(number)
        return (
            self.with_round(replace(round, results=round.results.updated(result))) if round.results else self
        )

    def without_rounds_after(self, last: int) -> "Tournament":
        version = max((round.version for round in self.rounds if round.number > last), default=0)
        rounds = tuple(round for round in self.rounds if round.number <= last)
        return replace(self, rounds=rounds, dropped_version=max(version, self.dropped_version))

    def with_changed_round(self, round: Round, event: RoundEventType, at: datetime) -> "Tournament":
        """With the next version of that round, and the event that says so."""
        round = replace(round, version=round.version + 1)
        return self.with_round(round).announcing(RoundEvent.of(event, round, at))
