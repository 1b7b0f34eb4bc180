"""All that the rest of the code may ask about a kind of draw. Each kind is a class in `formats/`."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from core.notice import Notice
from core.pairing import Entry, Pairing, rounds_without_rematch
from core.phrases import counted
from core.refusals import TooFewTeams
from core.stages.bracket import Bracket

if TYPE_CHECKING:
    from core.calling.terms import PlayToCome, Vacancies
    from core.draw.field import Field
    from core.round import Round
    from core.settings import Stage
    from core.stages.round_by_round import RoundByRound
    from core.tournament.tournament import Tournament

USUAL_ROUNDS = 5


class Reach(Enum):
    """How far ahead a stage can be drawn, and so what its draw depends on."""

    # It depends on the field alone.
    WHOLE_STAGE = auto()
    # It depends on the results too, and is made again when they are corrected.
    NEXT_ROUND = auto()
    # The organizer pairs every round.
    NOTHING = auto()


@dataclass(frozen=True)
class DrawRequest:
    """A request for some rounds of one stage."""

    stage: "Stage"
    field: "Field"
    seed: str
    # The rounds wanted, by number, each as it stands: empty if it is not drawn.
    rounds: dict[int, Pairing]
    # If not, as few games as possible should change.
    is_afresh: bool
    # Works out the teams and their figures on the first ranking key, best first.
    standing: Callable[[], Sequence[tuple[int, int]]]
    knockout: "RoundByRound | None"
    # The stage's first round.
    opening: "Round"
    # The round before those wanted, unless that is in another stage.
    previous: "Round | None"
    # Whether the first round wanted is hidden, so that its tables must not tell who is ahead.
    is_hidden: bool = False

    @property
    def to_keep(self) -> list[Pairing]:
        """For each round wanted, the games and tables to keep where that is possible."""
        return [Pairing() if self.is_afresh else pairing for pairing in self.rounds.values()]


class StageFormat(Protocol):
    """A format gives `wording`, `reach` and `pair`, and overrides any default that does not fit it."""

    # Its sentence on the rule sheet, in which `{rounds}` becomes "5 rounds".
    wording: str
    # The same in a few words, for a preview of the day.
    in_brief: str = "{rounds}"
    reach: Reach
    # Whether it pairs teams, people who enter alone, or either.
    entries: tuple[Entry, ...] = ("team",)
    # Whether a game's winners go up a table, so that its players can be told before the next draw.
    moves_winners_up: bool = False
    # Whether anyone can tell who won from who plays next, or where. Its results cannot be hidden.
    seats_show_winners: bool = False
    # Whether the leaders get the first tables, unless the round is hidden.
    seats_by_rank: bool = False
    # Whether the organizer may set the stage's `rounds`, and its `rematches`.
    takes_rounds: bool = True
    takes_rematches: bool = False
    # Whether its teams may be split into `pools`.
    takes_pools: bool = False
    # Whether its draw looks for opponents that a team has not met.
    avoids_rematches: bool = True
    # Whether meetings and byes in earlier stages are forgotten.
    starts_over: bool = False
    # Whether a game won by forfeit before a hand counts as a bye had.
    counts_walkovers: bool = False
    # Whether a first stage's games count towards the limit before they are drawn.
    counts_undrawn_games: bool = True
    is_knockout: bool = False
    # Whether it has as many rounds as are played before its deadline.
    is_open_ended: bool = False
    # Whether, with `tables`, its draw follows single games, and so needs each round's `noted` results.
    follows_games: bool = False

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        """A pairing for each round in turn, as far as it can.

        Import `core.draw` in here, not at the top: every hand loads the formats, but must not load the draw.
        """
        return []

    def length(self, teams: int) -> int:
        """In rounds, where the stage sets none."""
        return USUAL_ROUNDS

    def games(self, teams: int, rounds: int) -> int:
        """The most that so many rounds can hold."""
        return teams // 2 * rounds

    def bracket(self, stage: "Stage", teams: int) -> Bracket:
        """A knockout's shape, which gives its length and its games."""
        raise TypeError("Only a knockout has a bracket.")

    def check_field(self, stage: "Stage", teams: int) -> None:
        """Refuse to open a tournament with this stage, if there are too few teams for it."""
        smallest = teams // (stage.pools or 1)
        most = rounds_without_rematch(smallest)
        if self.avoids_rematches and not stage.rematches and (stage.rounds or 0) > most:
            rounds = counted(most, "round")
            or_rematches = ", or allow rematches" * self.takes_rematches
            teams_or_pool = f"A pool of {smallest}" if stage.pools else f"{teams} teams"
            raise TooFewTeams(
                f"{teams_or_pool} can play only {rounds} without a rematch. "
                f"Enter more teams, or play {rounds}{or_rematches}.",
                most_rounds=most,
                may_allow_rematches=self.takes_rematches,
            )

    def warnings(self, names: Mapping[int, str], met: Set[tuple[int, int]]) -> Iterable[Notice]:
        """Of a stage with every round drawn. `names` are by id; a pair in `met` has its lower id first."""
        return ()

    # The rest is asked only of a stage with `tables`, while it is being played.

    def follow(self, tournament: "Tournament", now: datetime) -> "Tournament":
        """With the games that the results so far have settled. The same object if there are none."""
        return tournament

    def fill(self, tournament: "Tournament", vacancies: "Vacancies", now: datetime) -> "Tournament":
        """With new games for tables that would stand empty. The same object if there are none."""
        return tournament

    def urgencies(self, tournament: "Tournament") -> Mapping[tuple[int, int], int]:
        """By round and number, the longest run of games that waits on each. The highest is called first.

        A game that is left out has 0. Among equals, the order is by round and then by number.
        """
        return {}

    def tables_kept(
        self, tournament: "Tournament", rounds: Sequence["Round"]
    ) -> Mapping[tuple[int, int], int]:
        """By round and number, where the game before each in the same match was played."""
        return {}

    def can_grow(self, tournament: "Tournament", round: "Round", now: datetime) -> bool:
        """Whether an open round may yet be given a game, and so must not close."""
        return False

    def next_look(self, tournament: "Tournament", now: datetime) -> datetime | None:
        """When, after `now`, one of these answers will change though nothing has happened."""
        return None

    def play_to_come(self, tournament: "Tournament", now: datetime) -> "PlayToCome | None":
        """None stands for a full round of games in each planned round that is not drawn."""
        return None
