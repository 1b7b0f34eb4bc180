"""The book of rulings, on teams and on games. A team's offences and its status are read from it."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from core.actor import Stamp
from core.game.terms import GameTerms, Penalty, replaced_among
from core.limits import MAX_RULINGS
from core.refusals import NotFound, TooLarge
from core.settings import PenaltyStep


@dataclass(frozen=True, slots=True)
class Withdraw:
    """A person's `substitute` stands in for the rest of the game under way."""

    substitute: str | None = None
    kind: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True, slots=True)
class Disqualify:
    """With a player and a substitute, only the player is out and the team plays on.

    With a substitute alone, a person is out, and the substitute stands in as for one who withdraws.
    """

    player: str | None = None
    substitute: str | None = None
    kind: Literal["disqualify"] = "disqualify"


@dataclass(frozen=True, slots=True)
class Adjust:
    points: int
    wins: int = 0
    kind: Literal["adjust"] = "adjust"


@dataclass(frozen=True, slots=True)
class Tiebreak:
    # A lot for a place at a cut lapses when this round starts, so that it cannot go on to decide the title.
    lapses_at_round: int | None = None
    kind: Literal["tiebreak"] = "tiebreak"


@dataclass(frozen=True, slots=True)
class BuyBack:
    # The stage of open play in which it forgives a defeat. None for a knockout's.
    stage: int | None = None
    kind: Literal["buy_back"] = "buy_back"


TeamTerms = Withdraw | Disqualify | Adjust | Tiebreak | BuyBack


def takes_team_out(terms: TeamTerms | GameTerms) -> bool:
    if isinstance(terms, Penalty):
        return terms.step.disqualify
    if isinstance(terms, Disqualify):
        return not (terms.player and terms.substitute)
    return isinstance(terms, Withdraw)


@dataclass(frozen=True, slots=True)
class Ruling:
    id: int
    stamp: Stamp
    terms: Annotated[TeamTerms | GameTerms, Field(discriminator="kind")]
    team: int | None = None
    # The game ruled on or, when a team leaves, the one that it had in the round under way.
    round: int | None = None
    table: int | None = None
    taken_back: Stamp | None = None
    # When a team leaves a stage that calls its games: the other open rounds in which it had one.
    other_rounds: tuple[int, ...] = ()

    @property
    def rounds(self) -> tuple[int, ...]:
        return (self.round, *self.other_rounds) if self.round else ()

    @property
    def is_on_team(self) -> bool:
        return isinstance(self.terms, TeamTerms)

    @property
    def disqualifies(self) -> bool:
        return self.takes_team_out and not isinstance(self.terms, Withdraw)

    @property
    def takes_team_out(self) -> bool:
        return takes_team_out(self.terms)

    @property
    def stand_in(self) -> str | None:
        """Who takes over the game in `round` from the person who leaves."""
        terms = self.terms
        return terms.substitute if isinstance(terms, Withdraw | Disqualify) and self.takes_team_out else None


@dataclass(frozen=True)
class RulingBook:
    rulings: tuple[Ruling, ...] = ()

    @property
    def next_id(self) -> int:
        return len(self.rulings) + 1

    def ruling(self, id: int) -> Ruling:
        if not 1 <= id <= len(self.rulings):
            raise NotFound(f"There is no ruling {id}.")
        return self.rulings[id - 1]

    def adding(self, ruling: Ruling) -> "RulingBook":
        if len(self.rulings) >= MAX_RULINGS:
            raise TooLarge(f"A tournament holds at most {MAX_RULINGS:,} rulings.")
        return RulingBook((*self.rulings, ruling))

    def taking_back(self, id: int, stamp: Stamp) -> "RulingBook":
        return RulingBook(
            tuple(replace(each, taken_back=stamp) if each.id == id else each for each in self.rulings)
        )

    def on(self, team: int) -> list[Ruling]:
        """Those in force, earliest first."""
        return self._in_force.get(team, [])

    def offences(self, team: int, offence: str) -> int:
        """A team's, or a person's with whatever partners."""
        return sum(
            terms.offence == offence and team in (terms.offenders or (ruling.team,))
            for ruling in self.rulings
            if isinstance(terms := ruling.terms, Penalty) and ruling.taken_back is None
        )

    def departure(self, team: int) -> Ruling | None:
        """The ruling by which the team has left. A disqualification outranks a withdrawal."""
        departures = (ruling for ruling in self.on(team) if ruling.takes_team_out)
        return max(departures, key=lambda ruling: ruling.disqualifies, default=None)

    def stand_in(self, person: int, round: int) -> str | None:
        """Who took over their game in that round, which then does not count for them."""
        return self.stand_ins.get(round, {}).get(person)

    @cached_property
    def stand_ins(self) -> Mapping[int, Mapping[int, str]]:
        """By round, and then by the person who has left."""
        by_round: dict[int, dict[int, str]] = {}
        for each in self.rulings:
            if (name := each.stand_in) and each.round and each.team and not each.taken_back:
                by_round.setdefault(each.round, {})[each.team] = name
        return by_round

    def own_penalties(
        self, person: int, rounds: Container[int | None]
    ) -> list[tuple[int | None, PenaltyStep]]:
        """Those that name them and not their partner, each with its round."""
        return [
            (ruling.round, ruling.terms.step)
            for ruling in self.on(person)
            if isinstance(ruling.terms, Penalty) and ruling.terms.member and ruling.round in rounds
        ]

    def may_be_excused(self, person: int, round: int) -> bool:
        """Whether the game was still theirs to win, so that a partner's leaving makes it a sit-out."""
        has_forfeited = any(step.forfeit for _, step in self.own_penalties(person, [round]))
        return not (has_forfeited or self.stand_in(person, round))

    def adjustments(self, team: int) -> list[Adjust]:
        return [ruling.terms for ruling in self.on(team) if isinstance(ruling.terms, Adjust)]

    def tiebreak(self, team: int, round: int) -> Ruling | None:
        """The earliest that still holds in that round."""
        for ruling in self.on(team):
            if isinstance(terms := ruling.terms, Tiebreak) and round < (terms.lapses_at_round or round + 1):
                return ruling
        return None

    def has_bought_back(self, team: int) -> bool:
        """In the knockout."""
        return team in self.bought_back

    def buy_backs(self, team: int, stage: int | None = None) -> list[Ruling]:
        return [ruling for ruling in self.on(team) if ruling.terms == BuyBack(stage)]

    @cached_property
    def bought_back(self) -> frozenset[int]:
        return self._teams_with(lambda ruling: ruling.terms == BuyBack())

    @cached_property
    def departed(self) -> frozenset[int]:
        return self._teams_with(lambda ruling: ruling.takes_team_out)

    def _teams_with(self, fits: Callable[[Ruling], bool]) -> frozenset[int]:
        return frozenset(team for team, rulings in self._in_force.items() if team and any(map(fits, rulings)))

    @cached_property
    def replaced(self) -> set[int]:
        """The ids of those whose place a later paper result has taken."""
        by_game: dict[object, list[tuple[int, object]]] = {}
        for ruling in self.rulings:
            if ruling.taken_back is None:
                by_game.setdefault((ruling.round, ruling.table), []).append((ruling.id, ruling.terms))
        return {id for rulings in by_game.values() for id in replaced_among(rulings)}

    @cached_property
    def _in_force(self) -> dict[int | None, list[Ruling]]:
        by_team: dict[int | None, list[Ruling]] = {}
        for ruling in self.rulings:
            if ruling.taken_back is None:
                by_team.setdefault(ruling.team, []).append(ruling)
        return by_team
