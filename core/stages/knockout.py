"""A bracket filled in from the results. Nothing advances a winner, so no two games can race to do so.

A slot is *set* once its teams can no longer change, and that *fixes* who won the matches that feed it. When
that happens is the main difference between `RoundByRound` and `CalledKnockout`.

Here a `round` that is a plain number is one of the bracket's, and a `number` is the tournament's.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from core.limits import MAX_RULINGS
from core.pairing import Match
from core.result import ResultsByRound
from core.round import Round
from core.stages.bracket import Bracket, Part, Slot, Source
from core.stages.bracket_match import BracketMatch
from core.stages.match_score import NOBODY, Leg, MatchScore, winner_of
from core.stages.places import Places
from core.stages.plan import StagePlan
from core.tournament.rulings import RulingBook


@dataclass(frozen=True)
class Knockout(ABC):
    plan: StagePlan
    # Top seed first. None until the stage is drawn.
    seeds: Sequence[int] | None
    # The stage's rounds that have started.
    started: Sequence[Round]
    # The teams that take up their places.
    playing: Set[int]
    live: ResultsByRound = field(default_factory=dict)
    is_finished: bool = False
    rulings: RulingBook = field(default_factory=RulingBook)

    @property
    @abstractmethod
    def next_round(self) -> int | None:
        """The earliest with games to come. None if all is played."""

    @property
    @abstractmethod
    def may_buy_back(self) -> Collection[int]:
        """The beaten teams that still can."""

    @abstractmethod
    def round_due(self, number: int) -> int | None:
        """The bracket's round for one of the tournament's that has not started."""

    @abstractmethod
    def number_of(self, round: int) -> int:
        """The tournament's round in which it began, or will begin if every match goes to its last game."""

    @abstractmethod
    def match_of(self, game: Match, round: Round) -> BracketMatch | None:
        """Without filling in the rest of the bracket, since every hand's reply needs it."""

    @abstractmethod
    def set_in(self, slot: Slot) -> Round | None:
        """The round, if any, whose play has set who is in it."""

    @abstractmethod
    def _came(self, team: int, round: Round) -> bool:
        """Whether it took up its place in a slot that this round has set."""

    @abstractmethod
    def _too_late_for_more(self, slot: Slot, score: MatchScore) -> Round | None:
        """The round, if any, that has left no room for the match's next game."""

    @abstractmethod
    def _fixed_winner(self, slot: Slot, score: MatchScore, by: Round) -> int | None: ...

    @abstractmethod
    def _legs(self, slot: Slot, team: int) -> Iterable[Leg]:
        """The games of its match that have begun."""

    @cached_property
    def bracket(self) -> Bracket:
        return self.plan.stage.bracket(self.plan.size)

    @cached_property
    def matches(self) -> list[BracketMatch]:
        return [self.match(slot.id) for slot in self.bracket.slots]

    def match(self, id: str) -> BracketMatch:
        """It fills in only the slots that this one depends on."""
        if id not in self._filled:
            self._filled[id] = self._fill(self.bracket.by_id[id])
        return self._filled[id]

    @cached_property
    def places(self) -> Places:
        return Places(self.matches, self.may_buy_back)

    @property
    def last_winner(self) -> int | None:
        """The champion, unless it has since been disqualified."""
        final = next(match for match in reversed(self.matches) if match.slot.winner_place == 1)
        return None if self.may_buy_back else final.winner or None

    @property
    def current_round(self) -> int:
        """The latest started, or 0."""
        return max(self._rounds, default=0)

    def rounds_of(self, round: int) -> Sequence[Round]:
        """Those that have started: one for each game of its matches."""
        return self._rounds.get(round, ())

    def game_number(self, round: Round) -> int:
        """Its place among the rounds that its matches take."""
        return 1 + sum(each.number < round.number for each in self.rounds_of(self.plan.bracket_round(round)))

    def name_of(self, round: Round) -> str:
        return self.bracket.round_name(self.plan.bracket_round(round), self.game_number(round))

    def is_spare(self, round: Round, game: Match) -> bool:
        """Whether a correction has decided its match without it."""
        match = self.match_of(game, round)
        return bool(match and match.score and match.score.before(round.number).winner is not None)

    def fixed_by(self, slot: Slot, score: MatchScore) -> Round | None:
        """The round, if any, that has fixed who won: one that has set a slot that the match feeds.

        A match that a correction has left undecided is fixed too, if its next game cannot be played.
        """
        for fed in self.bracket.fed_by(slot):
            if round := self.set_in(fed):
                return round
        return self._too_late_for_more(slot, score) if slot.best_of > 1 and score.winner is None else None

    def allows_buy_back(self, slot: Slot) -> bool:
        """Whether its loser may."""
        return slot.part is Part.WINNERS and slot.round <= (self.plan.stage.buy_back_until or slot.round)

    def closes_buy_backs(self, round: Round) -> bool:
        """Whether it was drawn only to wait for a buy-back."""
        return False

    @cached_property
    def _filled(self) -> dict[str, BracketMatch]:
        return {}

    @cached_property
    def _rounds(self) -> dict[int, list[Round]]:
        rounds: dict[int, list[Round]] = {}
        for round in self.started:
            if not self.closes_buy_backs(round):
                rounds.setdefault(self.plan.bracket_round(round), []).append(round)
        return rounds

    @cached_property
    def _had_a_bye(self) -> frozenset[int]:
        return frozenset((self.seeds or ())[: self.bracket.byes])

    def _fill(self, slot: Slot) -> BracketMatch:
        if slot.part is Part.SECOND_FINAL and self._has_no_second_final(slot):
            return BracketMatch(slot, (NOBODY, NOBODY), self.match("F1").winner, NOBODY, is_needed=False)
        due = [self._team(slot, source) for source in slot.sources]
        missing = tuple(
            team
            for team, source in zip(due, slot.sources, strict=True)
            if team and not self._comes(team, slot, source)
        )
        one, other = teams = tuple(NOBODY if team in missing else team for team in due)
        if NOBODY in teams:
            return BracketMatch(slot, teams, other if one == NOBODY else one, NOBODY, missing)
        return self._between(slot, one, other) if one and other else BracketMatch(slot, teams)

    def _between(self, slot: Slot, one: int, other: int) -> BracketMatch:
        score = MatchScore((one, other), slot.best_of, self.bracket.by_total).after(self._legs(slot, one))
        winner = self._winner(slot, score)
        return BracketMatch(
            slot, (one, other), winner, winner and (other if winner == one else one), score=score
        )

    def _team(self, slot: Slot, source: Source) -> int | None:
        if source.winner_of:
            return self.match(source.winner_of).winner
        if source.loser_of:
            lost = self.match(source.loser_of)
            has_won_before = lost.slot.round > 1 and lost.loser and lost.loser not in self._had_a_bye
            return NOBODY if slot.part is Part.CONSOLATION and has_won_before else lost.loser
        if self.seeds is None:
            return None if (source.seed or 0) <= self.plan.size else NOBODY
        return self.seeds[source.seed - 1] if source.seed and source.seed <= len(self.seeds) else NOBODY

    def _comes(self, team: int, slot: Slot, source: Source) -> bool:
        """Once a slot is set, who came to it stands, whatever has been ruled since."""
        if round := self.set_in(slot):
            return self._came(team, round)
        lost = self.bracket.by_id[source.loser_of] if source.loser_of else None
        if self.plan.stage.buy_back and lost and lost.part is Part.WINNERS:
            return team in self.playing and self.allows_buy_back(lost) and self.rulings.has_bought_back(team)
        return team in self.playing

    def _winner(self, slot: Slot, score: MatchScore) -> int | None:
        if round := self.fixed_by(slot, score):
            return self._fixed_winner(slot, score, round)
        is_between_games = slot.best_of > 1 and score.legs and score.legs[-1].result.outcome
        return self._left_alone(score) if score.winner is None and is_between_games else score.winner

    def _left_alone(self, score: MatchScore) -> int | None:
        """A team that leaves forfeits its match. If both have left, the first to go had already lost it."""
        staying = [team for team in score.teams if team in self.playing]
        if staying:
            return staying[0] if len(staying) == 1 else None
        left = {
            team: each.id if (each := self.rulings.departure(team)) else MAX_RULINGS + 1
            for team in score.teams
        }
        is_together = len(set(left.values())) == 1 or winner_of(score.legs[-1].result) == NOBODY
        return NOBODY if is_together else max(left, key=left.__getitem__)

    def _has_no_second_final(self, slot: Slot) -> bool:
        """A second final is for an unbeaten team that has lost the first, while there is still play."""
        final = self.match("F1")
        if final.winner is None or self.set_in(slot):
            return False
        return self.is_finished or not final.loser or final.winner == final.teams[0]
