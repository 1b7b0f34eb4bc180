"""A bracket filled in from the results. Nothing advances a winner, so no two games can race to do so.

Here a `round` that is a plain number is one of the bracket's, and a `number` is the tournament's.
"""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from core.limits import MAX_RULINGS
from core.pairing import Match, Pairing
from core.result import ResultsByRound
from core.round import Round
from core.stages.bracket import Bracket, Part, Slot, Source
from core.stages.match_score import NOBODY, Leg, MatchScore, winner_of
from core.stages.plan import StagePlan
from core.tournament.rulings import RulingBook


@dataclass(frozen=True, slots=True)
class BracketMatch:
    """A slot, with as much as is known of it."""

    slot: Slot
    teams: tuple[int | None, ...]
    winner: int | None = None
    loser: int | None = None
    # Teams that got this far, but had left by the time it was played, or had not bought back.
    missing: tuple[int, ...] = ()
    is_needed: bool = True
    # Once it has two teams.
    score: MatchScore | None = None

    @property
    def present(self) -> list[int]:
        return [team for team in self.teams if team]

    @property
    def needs_another_game(self) -> bool:
        return self.score is not None and self.winner is None and self.slot.best_of > 1


@dataclass(frozen=True)
class Knockout:
    plan: StagePlan
    # Top seed first. None until the stage is drawn.
    seeds: Sequence[int] | None
    # The stage's rounds that have started.
    started: Sequence[Round]
    playing: Set[int]
    live: ResultsByRound = field(default_factory=dict)
    is_finished: bool = False
    rulings: RulingBook = field(default_factory=RulingBook)

    @property
    def bracket(self) -> Bracket:
        return self.plan.stage.bracket(self.plan.size)

    @cached_property
    def matches(self) -> list[BracketMatch]:
        matches: dict[str, BracketMatch] = {}
        for slot in self.bracket.slots:
            if slot.part is Part.SECOND_FINAL and self._is_settled_by(matches["F1"]):
                matches[slot.id] = BracketMatch(
                    slot, (NOBODY, NOBODY), matches["F1"].winner, NOBODY, is_needed=False
                )
            else:
                matches[slot.id] = self._match(slot, matches)
        return list(matches.values())

    def match_of(self, team: int, round: Round) -> BracketMatch | None:
        return self._by_team.get((self.plan.bracket_round(round), team))

    def is_spare(self, round: Round, game: Match) -> bool:
        """Whether a correction has decided its match without it."""
        match = self.match_of(game.ns, round)
        return bool(match and match.score and match.score.before(round.number).winner is not None)

    @property
    def last_winner(self) -> int | None:
        """The champion, unless it has since been disqualified."""
        final = next(match for match in reversed(self.matches) if match.slot.winner_place == 1)
        return None if self.may_buy_back else final.winner or None

    @property
    def current_round(self) -> int:
        """The latest started, or 0."""
        return max(self._rounds, default=0)

    @cached_property
    def next_round(self) -> int | None:
        """That of the next games, which may be the current one still. None if all is played."""
        if any(match.needs_another_game for match in self._in(self.current_round)):
            return self.current_round
        later = range(self.current_round + 1, len(self.bracket.lengths) + 1)
        return next((round for round in later if not self._is_passed_over(round)), None)

    def rounds_of(self, round: int) -> Sequence[Round]:
        """Those that have started: one for each game of its matches."""
        return self._rounds.get(round, ())

    def number_of(self, round: int) -> int:
        """The tournament's round in which it began, or will begin if every match goes to its last game."""
        if opening := self._opening(round):
            return opening.number
        current, lengths = self.current_round, self.bracket.lengths
        number = self.plan.first + len(self.started)
        if self.next_round == current:
            number += max(lengths[current - 1] - len(self.rounds_of(current)), not self.started[-1].is_open)
        return number + sum(lengths[max(self.next_round or 0, current + 1) - 1 : round - 1])

    def game_number(self, round: Round) -> int:
        """Its place among the rounds that its matches take."""
        return 1 + sum(each.number < round.number for each in self.rounds_of(self.plan.bracket_round(round)))

    def name_of(self, round: Round) -> str:
        return self.bracket.round_name(self.plan.bracket_round(round), self.game_number(round))

    def pairing(self, round: int) -> Pairing | None:
        """Of its first games, with the byes of any rounds passed over. None until its teams are known."""
        previous = max((each for each in self._rounds if each < round), default=0)
        matches = [match for match in self.matches if previous < match.slot.round <= round]
        if any(None in match.teams or not match.is_needed for match in matches):
            return None
        games = _games([match for match in matches if match.score])
        byes = {team: None for match in matches for team in match.present if team not in games.teams}
        return Pairing(games.matches, tuple(byes))

    @property
    def next_pairing(self) -> Pairing | None:
        """None if nothing is left to play, or a result is wanted first."""
        if self.next_round != self.current_round:
            return self.pairing(self.next_round) if self.next_round else None
        undecided = [match for match in self._in(self.current_round) if match.needs_another_game]
        return (
            None if any(match.score and match.score.level_game for match in undecided) else _games(undecided)
        )

    @property
    def through(self) -> tuple[int, ...]:
        """The winners that the next start will fix, and those of longer matches that it leaves behind."""
        current = self.current_round
        following = self.next_round or current + 1

        def is_fixed(slot: Slot) -> bool:
            is_left_behind = slot.best_of > 1 and slot.round == current < following
            return is_left_behind or current < self.bracket.feeds.get(slot.id, 0) <= following

        return tuple(
            each.winner for each in self.matches if each.score and each.winner and is_fixed(each.slot)
        )

    def fixed_by(self, slot: Slot, score: MatchScore) -> Round | None:
        """The started round, if any, that has fixed who won: one that the match feeds.

        Any later round fixes a match that a correction has left undecided, as its next game cannot be played.
        """
        fed = self._opening(self.bracket.feeds[slot.id]) if slot.id in self.bracket.feeds else None
        return fed or (self._opening(slot.round + 1) if slot.best_of > 1 and score.winner is None else None)

    def progress(self) -> dict[int, int]:
        """Higher for a better place. Those who can still win come first, the unbeaten ahead."""
        defeats = Counter(match.loser for match in self.matches)

        def reached(team: int, match: BracketMatch) -> int:
            slot = match.slot
            if not _is_alive(team, match):
                return -2 * slot.loser_place
            if slot.part.leads_to_the_title:
                return -min(defeats[team], 1)
            # Still playing for a lower place, it is ahead of those who have lost at that point.
            return -2 * slot.winner_place if match.winner and slot.winner_place else 1 - 2 * slot.loser_place

        return {team: reached(team, match) for team, match in self._last_matches.items()}

    def is_out(self, team: int) -> bool:
        """Whether it will play no more, and is not the champion. False for a team that was never in."""
        match = self._last_matches.get(team)
        if match is None or team in self.may_buy_back:
            return False
        has_lower_place = match.winner == team and (match.slot.winner_place or 1) > 1
        return has_lower_place or not _is_alive(team, match)

    @cached_property
    def may_buy_back(self) -> dict[int, Slot]:
        """The beaten teams that still can, each with the match that it would play in."""
        if not self.plan.stage.buy_back or self.is_finished or self.has_closed_buy_backs:
            return {}
        beaten = {each.loser for each in self.matches if self.allows_buy_back(each.slot)}
        return {
            team: match.slot
            for match in self.matches
            for team in match.missing
            if team in beaten and team in self.playing and not self._opening(match.slot.round)
        }

    def allows_buy_back(self, slot: Slot) -> bool:
        """Whether its loser may."""
        return slot.part is Part.WINNERS and slot.round <= (self.plan.stage.buy_back_until or slot.round)

    @property
    def has_closed_buy_backs(self) -> bool:
        return any(map(self.closes_buy_backs, self.started))

    def closes_buy_backs(self, round: Round) -> bool:
        """When only a buy-back could bring another game, a round with none is drawn to wait for it.

        Starting that round ends the wait. It fixes no result, so a correction can still change the champion.
        """
        return self.plan.stage.buy_back and round.number > self.plan.first and not round.pairing.matches

    @cached_property
    def _rounds(self) -> dict[int, list[Round]]:
        rounds: dict[int, list[Round]] = {}
        for round in self.started:
            if not self.closes_buy_backs(round):
                rounds.setdefault(self.plan.bracket_round(round), []).append(round)
        return rounds

    @cached_property
    def _through(self) -> dict[int, frozenset[int]]:
        return {round.number: frozenset(round.through) for round in self.started}

    @cached_property
    def _by_team(self) -> dict[tuple[int, int], BracketMatch]:
        return {(match.slot.round, team): match for match in self.matches for team in match.present}

    @cached_property
    def _last_matches(self) -> dict[int, BracketMatch]:
        return {team: match for match in self.matches for team in (*match.missing, *match.present)}

    @cached_property
    def _had_a_bye(self) -> frozenset[int]:
        return frozenset((self.seeds or ())[: self.bracket.byes])

    def _in(self, round: int) -> list[BracketMatch]:
        return [match for match in self.matches if match.slot.round == round]

    def _opening(self, round: int) -> Round | None:
        """The start that began it, or passed over it."""
        return next((started[0] for own, started in self._rounds.items() if own >= round), None)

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

    def _team(self, slot: Slot, source: Source, matches: dict[str, BracketMatch]) -> int | None:
        if source.winner_of:
            return matches[source.winner_of].winner
        if source.loser_of:
            lost = matches[source.loser_of]
            has_won_before = lost.slot.round > 1 and lost.loser and lost.loser not in self._had_a_bye
            return NOBODY if slot.part is Part.CONSOLATION and has_won_before else lost.loser
        if self.seeds is None:
            return None if (source.seed or 0) <= self.plan.size else NOBODY
        return self.seeds[source.seed - 1] if source.seed and source.seed <= len(self.seeds) else NOBODY

    def _comes(self, team: int, slot: Slot, lost: BracketMatch | None) -> bool:
        """Once a round has started, its pairing says who came, whatever has been ruled since."""
        if opening := self._opening(slot.round):
            return team in opening.pairing.teams
        if self.plan.stage.buy_back and lost and lost.slot.part is Part.WINNERS:
            return (
                team in self.playing
                and self.allows_buy_back(lost.slot)
                and self.rulings.has_bought_back(team)
            )
        return team in self.playing

    def _match(self, slot: Slot, matches: dict[str, BracketMatch]) -> BracketMatch:
        due = [self._team(slot, source, matches) for source in slot.sources]
        missing = tuple(
            team
            for team, source in zip(due, slot.sources, strict=True)
            if team and not self._comes(team, slot, matches.get(source.loser_of or ""))
        )
        one, other = teams = tuple(NOBODY if team in missing else team for team in due)
        if NOBODY in teams:
            return BracketMatch(slot, teams, other if one == NOBODY else one, NOBODY, missing)
        if not (one and other):
            return BracketMatch(slot, teams)
        legs = (
            Leg(round, round.latest(self.live).of(game))
            for round in self.rounds_of(slot.round)
            if (game := round.pairing.by_team.get(one))
        )
        score = MatchScore((one, other), slot.best_of, self.bracket.by_total).after(legs)
        winner = self._winner(slot, score)
        return BracketMatch(slot, teams, winner, winner and (other if winner == one else one), score=score)

    def _winner(self, slot: Slot, score: MatchScore) -> int | None:
        if following := self.fixed_by(slot, score):
            return next((team for team in score.teams if team in self._through[following.number]), NOBODY)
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

    def _is_settled_by(self, final: BracketMatch) -> bool:
        """A second final is for an unbeaten team that has lost the first, while there is still play."""
        if final.winner is None or self._opening(final.slot.round + 1):
            return False
        return self.is_finished or not final.loser or final.winner == final.teams[0]


def _games(matches: Sequence[BracketMatch]) -> Pairing:
    return Pairing(tuple(Match(table, *match.present) for table, match in enumerate(matches, 1)))


def _is_alive(team: int, match: BracketMatch) -> bool:
    return team not in match.missing and match.winner in (None, team)
