"""The games that are waiting for a table, and which of them are called next."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.calling.fixed_tables import FixedTables
from core.calling.hall import Address, Hall, Rank, code_of
from core.calling.state import CallingState, current_stage, state_of
from core.calling.terms import Vacancies
from core.pairing import Match
from core.round import Round
from core.stages.plan import StagePlan
from core.tournament.tournament import HeldBack, Tournament


class Fixture(NamedTuple):
    """A game as it is drawn."""

    round: Round
    match: Match

    @property
    def address(self) -> Address:
        return self.round.number, self.match.table

    @property
    def teams(self) -> tuple[int, ...]:
        return self.match.entrants


@dataclass(frozen=True)
class Queue:
    tournament: Tournament
    hall: Hall

    @cached_property
    def plan(self) -> StagePlan:
        return current_stage(self.tournament)

    @cached_property
    def state(self) -> CallingState:
        return state_of(self.tournament)

    @cached_property
    def rounds(self) -> list[Round]:
        """Those whose games may yet be called."""
        if self.state is CallingState.NOT_STARTED:
            return [round for round in self.tournament.rounds if round.number in self.plan.rounds]
        return [] if self.state is CallingState.STOPPED else self.tournament.rounds_in_play

    @cached_property
    def open_tables(self) -> set[int]:
        return set(range(1, (self.plan.stage.tables or 0) + 1)).difference(self.tournament.closed_tables)

    @cached_property
    def free_tables(self) -> set[int]:
        return self.open_tables.difference(self.hall.in_play)

    @cached_property
    def playing(self) -> dict[int, Match]:
        """By table."""
        games = {round.number: round.pairing.by_table for round in self.tournament.rounds}
        at_tables = self.hall.in_play.items()
        return {table: match for table, (round, n) in at_tables if (match := games.get(round, {}).get(n))}

    @cached_property
    def busy_teams(self) -> set[int]:
        return {team for match in self.playing.values() for team in match.entrants}

    @cached_property
    def fixed_tables(self) -> FixedTables:
        closed = set(self.tournament.closed_tables)
        return FixedTables.of(self.tournament, self.plan.stage.tables or 0, closed)

    @property
    def has_vacancy(self) -> bool:
        return self.state is CallingState.CALLING and bool(self.free_tables)

    @property
    def vacancies(self) -> Vacancies:
        return Vacancies(len(self.free_tables) if self.has_vacancy else 0, self.busy_teams)

    @cached_property
    def waiting(self) -> list[Fixture]:
        """Every game that has not been called, in order, whether or not it could be now."""
        called = set(self.hall.in_play.values())
        drawn = (Fixture(round, match) for round in self.rounds for match in round.pairing.matches)
        left = (
            each for each in drawn if each.address not in called and not self.hall.is_freed(*each.address)
        )
        return sorted(left, key=self.rank)

    def is_held(self, game: Fixture) -> bool:
        return bool(self._held) and HeldBack(game.round.number, game.match) in self._held

    def missing(self, game: Fixture) -> list[int]:
        """Its teams that are absent, or have left with no stand-in."""
        playing, stand_in = self.tournament.playing, self.tournament.rulings.stand_in
        return [team for team in game.teams if team not in playing and not stand_in(team, game.round.number)]

    def is_passed_over(self, game: Fixture) -> bool:
        return self.is_held(game) or bool(self.missing(game))

    def is_played_out(self, round: Round) -> bool:
        freed = self.hall.freed.get(round.number, 0)
        return freed.bit_count() >= len(round.pairing.matches) and all(
            freed >> number & 1 for number in round.pairing.by_table
        )

    def ready(self) -> Iterator[Fixture]:
        """The games that lack only a table, in order."""
        free = self.tournament.playing - self.busy_teams
        games = (game for round in self.rounds for game in self._among(free, round) if not self.is_held(game))
        # Otherwise they come in order already, so a call looks at few of them however large the field is.
        is_reordered = self.plan.stage.format.follows_games or self.hall.put_back
        return iter(sorted(games, key=self.rank)) if is_reordered else games

    def calls(self, but: Container[Address] = ()) -> dict[int, Fixture]:
        """The game for each free table, as far as there are any."""
        calls: dict[int, Fixture] = {}
        if not self.has_vacancy:
            return calls
        reserved = set(self.fixed_tables.by_team.values())
        # Taken from the end: the lowest first, and last of all those that some team is fixed at.
        free = dict.fromkeys(sorted(self.free_tables, key=lambda t: (t in reserved, t), reverse=True))
        taken: set[int] = set()
        for game in self.ready():
            if game.address in but or not taken.isdisjoint(game.teams):
                continue
            table = self._kept_tables.get(game.address)
            if table not in free:
                table = self.fixed_tables.table_for(game.match) or next(reversed(free))
            if table in free:
                del free[table]
                calls[table] = game
                taken.update(game.teams)
            if not free:
                break
        return calls

    def rank(self, game: Fixture) -> Rank:
        """A match goes on at its table. Then comes the game that most others wait for, and then the earliest.

        Within a round, a game that can be played at only one table has the first claim on it.
        """
        round, match = game
        address = round.number, match.table
        if self.hall.put_back and (rank := self.hall.put_back.get(code_of(*address))):
            return rank
        fixed = self.fixed_tables.by_team
        return (
            0 if address in self._kept_tables else 1,
            -self._urgencies.get(address, 0),
            round.number,
            0 if fixed and not fixed.keys().isdisjoint(match.entrants) else 1,
            match.table,
        )

    def _among(self, free: frozenset[int], round: Round) -> Iterator[Fixture]:
        """The round's games between those teams that are still to play: any with a fixed table first."""
        pairing, freed = round.pairing, self.hall.freed.get(round.number, 0)
        fixed = {match.table for team in self.fixed_tables.by_team if (match := pairing.by_team.get(team))}
        if stand_ins := self.tournament.rulings.stand_ins.get(round.number):
            free = free.union(stand_ins)
        for number in (*sorted(fixed), *sorted(pairing.by_table.keys() - fixed)):
            match = pairing.by_table[number]
            # The first test alone rules out most games, and is the quickest.
            if match.ns in free and not freed >> number & 1 and free.issuperset(match.entrants):
                yield Fixture(round, match)

    @cached_property
    def _kept_tables(self) -> Mapping[Address, int]:
        return self.plan.stage.format.tables_kept(self.tournament, self.rounds)

    @cached_property
    def _urgencies(self) -> Mapping[Address, int]:
        return self.plan.stage.format.urgencies(self.tournament)

    @cached_property
    def _held(self) -> frozenset[HeldBack]:
        return frozenset(self.tournament.held_back)
