"""A knockout whose rounds are played one at a time. A round's start sets all of its slots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.pairing import Match, Pairing
from core.round import Round
from core.stages.bracket import Slot
from core.stages.bracket_match import BracketMatch
from core.stages.knockout import Knockout
from core.stages.match_score import NOBODY, Leg, MatchScore


@dataclass(frozen=True)
class RoundByRound(Knockout):
    @cached_property
    def next_round(self) -> int | None:
        """That of the next games, which may be the current one still. None if all is played."""
        if any(match.needs_another_game for match in self._in(self.current_round)):
            return self.current_round
        later = range(self.current_round + 1, len(self.bracket.lengths) + 1)
        return next((round for round in later if not self._is_passed_over(round)), None)

    def round_due(self, number: int) -> int | None:
        return self.next_round

    def number_of(self, round: int) -> int:
        if opening := self._openings.get(round):
            return opening.number
        current, lengths = self.current_round, self.bracket.lengths
        number = self.plan.first + len(self.started)
        if self.next_round == current:
            number += max(lengths[current - 1] - len(self.rounds_of(current)), not self.started[-1].is_open)
        return number + sum(lengths[max(self.next_round or 0, current + 1) - 1 : round - 1])

    def match_of(self, game: Match, round: Round) -> BracketMatch | None:
        """Its number says nothing of its slot, so one of its teams is followed from the first round."""
        team, own, seeds = game.ns, self.plan.bracket_round(round), self.seeds or ()
        slot = self.bracket.by_seed.get(seeds.index(team) + 1) if team in seeds else None
        while slot and slot.round < own:
            rounds = self.rounds_of(slot.round)
            opponent = rounds[0].pairing.opponent_of(team) if rounds else None
            has_won = opponent is None or self._between(slot, team, opponent).winner == team
            slot = self.bracket.next_for(slot, has_won=has_won)
        return self._between(slot, game.ns, game.ew) if slot and slot.round == own else None

    def pairing(self, round: int) -> Pairing | None:
        """Of its first games, with the byes of any rounds passed over. None until its teams are known."""
        previous = max((each for each in self._rounds if each < round), default=0)
        matches = [match for each in range(previous + 1, round + 1) for match in self._in(each)]
        if any(None in match.teams or not match.is_needed for match in matches):
            return None
        games = self._games([match for match in matches if match.score])
        byes = {team: None for match in matches for team in match.present if team not in games.teams}
        return Pairing(games.matches, tuple(byes))

    @property
    def next_pairing(self) -> Pairing | None:
        """None if nothing is left to play, or a result is wanted first."""
        if self.next_round != self.current_round:
            return self.pairing(self.next_round) if self.next_round else None
        undecided = [match for match in self._in(self.current_round) if match.needs_another_game]
        is_stuck = any(match.score and match.score.level_game for match in undecided)
        return None if is_stuck else self._games(undecided)

    @property
    def through(self) -> tuple[int, ...]:
        """The winners that the next start will fix, and those of longer matches that it leaves behind."""
        current = self.current_round
        following = self.next_round or current + 1

        def is_fixed(slot: Slot) -> bool:
            is_left_behind = slot.best_of > 1 and slot.round == current < following
            first_fed = min((fed.round for fed in self.bracket.fed_by(slot)), default=0)
            return is_left_behind or current < first_fed <= following

        return tuple(
            each.winner for each in self.matches if each.score and each.winner and is_fixed(each.slot)
        )

    @cached_property
    def may_buy_back(self) -> list[int]:
        """Until the round of the match that each would play in starts."""
        if not self.plan.stage.buy_back or self.is_finished or any(map(self.closes_buy_backs, self.started)):
            return []
        beaten = {each.loser for each in self.matches if self.allows_buy_back(each.slot)}
        return [
            team
            for match in self.matches
            for team in match.missing
            if team in beaten and team in self.playing and not self.set_in(match.slot)
        ]

    def closes_buy_backs(self, round: Round) -> bool:
        """When only a buy-back could bring another game, a round with none is drawn to wait for it.

        Starting that round ends the wait. It fixes no result, so a correction can still change the champion.
        """
        return self.plan.stage.buy_back and round.number > self.plan.first and not round.pairing.matches

    def set_in(self, slot: Slot) -> Round | None:
        return self._openings.get(slot.round)

    def _came(self, team: int, round: Round) -> bool:
        return team in round.pairing.teams

    def _too_late_for_more(self, slot: Slot, score: MatchScore) -> Round | None:
        return self._openings.get(slot.round + 1)

    def _fixed_winner(self, slot: Slot, score: MatchScore, by: Round) -> int:
        return next((team for team in score.teams if team in self._through[by.number]), NOBODY)

    def _legs(self, slot: Slot, team: int) -> Iterator[Leg]:
        for round in self.rounds_of(slot.round):
            if game := round.pairing.by_team.get(team):
                yield Leg(round, round.latest(self.live).of(game))

    @cached_property
    def _through(self) -> dict[int, frozenset[int]]:
        return {round.number: frozenset(round.through) for round in self.started}

    @cached_property
    def _openings(self) -> dict[int, Round]:
        """For each round, the start that began it, or passed over it."""
        latest_first = reversed(self._rounds.items())
        return {round: started[0] for own, started in latest_first for round in range(1, own + 1)}

    def _in(self, round: int) -> list[BracketMatch]:
        return [self.match(slot.id) for slot in self.bracket.columns.get(round, ())]

    def _games(self, matches: Sequence[BracketMatch]) -> Pairing:
        """The first round of a stage that will be called has its games' numbers from the start."""
        by_slot = self.plan.stage.is_called
        return Pairing(
            tuple(
                Match(self.bracket.numbers[match.slot.id] if by_slot else table, *match.present)
                for table, match in enumerate(matches, 1)
            )
        )

    def _is_passed_over(self, round: int) -> bool:
        """Buy-backs and a consolation leave rounds with no game, which nobody should have to start."""
        stage, matches = self.plan.stage, self._in(round)
        if not all(match.is_needed for match in matches):
            return True
        if not self.started or any(match.score or None in match.teams for match in matches):
            return False
        if round == self.bracket.final_round:
            return stage.buy_back and not self.may_buy_back
        return stage.buy_back or stage.consolation
