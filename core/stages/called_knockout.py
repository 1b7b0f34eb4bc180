"""A knockout whose games are called to tables, so that each match goes at its own pace.

Each game that a match might need has a round kept for it, and a game's number there is its slot's. A slot
is set when its game is called, when a slot that it feeds is set, or when its first round closes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from core.limits import MAX_TABLE
from core.pairing import Match
from core.round import BuyBackOffer, Round
from core.stages.bracket import Slot, Source
from core.stages.bracket_match import BracketMatch
from core.stages.knockout import Knockout
from core.stages.match_score import NOBODY, Leg, MatchScore


@dataclass(frozen=True)
class CalledKnockout(Knockout):
    @cached_property
    def next_round(self) -> int | None:
        undecided = (slot.round for slot in self.bracket.slots if self.match(slot.id).winner is None)
        return next(undecided, None)

    def round_due(self, number: int) -> int:
        return sum(first <= number for first in self._firsts[:-1])

    def number_of(self, round: int) -> int:
        return self._firsts[round - 1]

    def game_number(self, round: Round) -> int:
        return 1 + round.number - self.number_of(round.bracket_round)

    def slot_of(self, game: Match, round: Round) -> Slot:
        column = self.bracket.columns[round.bracket_round]
        return column[(game.table - 1) % len(column)]

    def match_of(self, game: Match, round: Round) -> BracketMatch:
        return self._between(self.slot_of(game, round), game.ns, game.ew)

    def table_for(self, slot: Slot, round: Round) -> int:
        """A game with a log keeps its number when it leaves the pairing, so the next is a column on."""
        table = self.bracket.numbers[slot.id]
        while table in round.vacated:
            table += len(self.bracket.columns[slot.round])
        return table

    def games_begun(self, slot: Slot) -> Sequence[tuple[Round, Match]]:
        """Its games as far as the last that has begun. The draw cannot change these."""
        if slot.id not in self._begun:
            rounds = self.rounds_of(slot.round)
            games = [(each, game) for each in rounds if (game := self._game_in(slot, each))]
            while games and not self._has_begun(*games[-1]):
                games.pop()
            self._begun[slot.id] = games
        return self._begun[slot.id]

    def fits(self, game: Match, round: Round) -> bool:
        """Whether it has its slot's number, and the teams that the earlier matches send there."""
        slot = self.slot_of(game, round)
        due = tuple(self._team(slot, source) for source in slot.sources)
        return (game.table, (game.ns, game.ew)) == (self.table_for(slot, round), due)

    def set_in(self, slot: Slot) -> Round | None:
        if not (rounds := self.rounds_of(slot.round)):
            return None
        if slot.id not in self._are_set:
            self._are_set[slot.id] = bool(
                rounds[0].close or self.games_begun(slot) or any(map(self.set_in, self.bracket.fed_by(slot)))
            )
        return rounds[0] if self._are_set[slot.id] else None

    def beaten_in(self, round: int) -> frozenset[int]:
        """As the draw last found them."""
        return self._beaten.get(round, frozenset())

    @cached_property
    def offers(self) -> dict[int, BuyBackOffer]:
        """By team, even if it has since taken its offer up."""
        return {offer.team: offer for offer in self.started[0].buy_backs}

    @cached_property
    def may_buy_back(self) -> list[int]:
        # Live results are ahead of the draw, and so of its offers.
        lost = self.matches if self.live else [self.match(offer.slot) for offer in self.offers.values()]
        return [match.loser for match in lost if match.loser and self._may_yet_buy_back(match)]

    def has_offer(self, lost: BracketMatch) -> bool:
        """Whether its loser's time to buy back is running, or will start once the draw hears of it."""
        stage, slot, team = self.plan.stage, lost.slot, lost.loser
        if not (stage.buy_back and team and self.allows_buy_back(slot)) or self.is_finished:
            return False
        is_news = stage.buy_back_seconds > 0 and team not in self.beaten_in(slot.round)
        fed = self.bracket.next_for(slot, has_won=False)
        return (is_news or team in self.offers) and not (fed and self.set_in(fed))

    def _may_yet_buy_back(self, lost: BracketMatch) -> bool:
        team = lost.loser or NOBODY
        return self.has_offer(lost) and team in self.playing and not self.rulings.has_bought_back(team)

    def _fill(self, slot: Slot) -> BracketMatch:
        if begun := self.games_begun(slot):
            _, game = begun[0]
            return self._between(slot, game.ns, game.ew)
        match = super()._fill(slot)
        # A bye waits for its team, or a call further on could set a slot whose feeder is undecided.
        return replace(match, loser=None) if match.winner is None and match.loser == NOBODY else match

    def _team(self, slot: Slot, source: Source) -> int | None:
        is_awaited = source.loser_of and self._may_yet_buy_back(self.match(source.loser_of))
        return None if is_awaited else super()._team(slot, source)

    def _has_no_second_final(self, slot: Slot) -> bool:
        """Its round may have started before a correction made it needless, and then closes empty."""
        final = self.match("F1")
        is_needless = bool(final.winner) and final.winner == final.teams[0]
        return is_needless or super()._has_no_second_final(slot)

    def _came(self, team: int, round: Round) -> bool:
        return team in round.pairing.by_team or team not in self.beaten_in(round.bracket_round)

    def _too_late_for_more(self, slot: Slot, score: MatchScore) -> Round | None:
        following = self.rounds_of(slot.round)[len(score.legs) :]
        return following[0] if following and following[0].close else None

    def _fixed_winner(self, slot: Slot, score: MatchScore, by: Round) -> int | None:
        left = [team for team in score.teams if team not in self.beaten_in(slot.round)]
        # Neither is beaten only if the calling was stopped before the match had ended.
        return score.winner if len(left) == len(score.teams) else next(iter(left), NOBODY)

    def _legs(self, slot: Slot, team: int) -> Iterator[Leg]:
        for round, game in self.games_begun(slot):
            noted = round.known.of(game)
            result = max(noted, round.latest(self.live).of(game), key=lambda each: each.version)
            # The draw goes by a result only once its table is freed, since until then it changes unnoted.
            is_told = result.freed or round.close or self.live
            yield Leg(round, result if is_told else replace(result, outcome=None))

    def _game_in(self, slot: Slot, round: Round) -> Match | None:
        return round.pairing.by_table.get(self.table_for(slot, round))

    def _has_begun(self, round: Round, game: Match) -> bool:
        """A game that is sent back to the queue untouched has not, if there is a number for its successor."""
        result = round.known.by_table.get(game.table)
        is_last_number = game.table + len(self.bracket.columns[round.bracket_round]) > MAX_TABLE
        return result is not None and (is_last_number or result.has_begun)

    @cached_property
    def _firsts(self) -> list[int]:
        return list(accumulate(self.bracket.lengths, initial=self.plan.first))

    @cached_property
    def _beaten(self) -> dict[int, frozenset[int]]:
        return {own: frozenset(rounds[0].beaten) for own, rounds in self._rounds.items()}

    @cached_property
    def _begun(self) -> dict[str, Sequence[tuple[Round, Match]]]:
        return {}

    @cached_property
    def _are_set(self) -> dict[str, bool]:
        return {}
