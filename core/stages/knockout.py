"""A bracket filled in from the results. Nothing advances a winner, so no two games can race to do so."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from core.limits import MAX_ROUNDS
from core.pairing import Match, Pairing
from core.result import EndedBy, Result, Results
from core.round import Round
from core.stages.bracket import Part, Slot, Source
from core.stages.plan import StagePlan

# In a place that no team will fill. One that is not known yet holds None.
NOBODY = 0
# Further than any round.
STILL_IN = 2 * MAX_ROUNDS


@dataclass(frozen=True, slots=True)
class BracketMatch:
    """A slot, with as much as is known of it."""

    slot: Slot
    teams: tuple[int | None, ...]
    winner: int | None = None
    loser: int | None = None
    # Teams that got this far, but had left by the time it was played.
    missing: tuple[int, ...] = ()
    is_needed: bool = True

    @property
    def present(self) -> list[int]:
        return [team for team in self.teams if team]


@dataclass(frozen=True)
class Knockout:
    plan: StagePlan
    # Top seed first. None until the stage is drawn.
    seeds: Sequence[int] | None
    # The stage's rounds that have started.
    started: Sequence[Round]
    playing: Set[int]
    live: Results = field(default_factory=Results)
    is_finished: bool = False

    @cached_property
    def matches(self) -> list[BracketMatch]:
        matches: dict[str, BracketMatch] = {}
        for slot in self._slots:
            if slot.part is Part.SECOND_FINAL and self._is_settled_by(matches["F1"]):
                matches[slot.id] = BracketMatch(
                    slot, (NOBODY, NOBODY), matches["F1"].winner, NOBODY, is_needed=False
                )
            else:
                matches[slot.id] = self._match(slot, [self._team(source, matches) for source in slot.sources])
        return list(matches.values())

    @property
    def last_winner(self) -> int | None:
        """The champion, unless it has since been disqualified."""
        return self.matches[-1].winner or None

    def pairing(self, round: int) -> Pairing | None:
        """Of the stage's round so numbered: None if its teams are not all known, or it is not needed."""
        matches = [match for match in self.matches if match.slot.round == round]
        if any(None in match.teams or not match.is_needed for match in matches):
            return None
        games = (match.present for match in matches if len(match.present) == 2)
        byes = (match.present[0] for match in matches if len(match.present) == 1)
        return Pairing(tuple(Match(table, *game) for table, game in enumerate(games, 1)), tuple(byes))

    def progress(self) -> dict[int, int]:
        """For each team, the round that put it out, or else `STILL_IN` less its defeats."""
        defeats = Counter(match.loser for match in self.matches)
        progress: dict[int, int] = {}
        for match in self.matches:
            progress |= dict.fromkeys(match.missing, match.slot.round)
            for team in match.present:
                progress[team] = (
                    STILL_IN - defeats[team] if match.winner in (None, team) else match.slot.round
                )
        return progress

    def is_out(self, team: int) -> bool:
        """False for a team that was never in."""
        return team in self._out

    @property
    def through(self) -> tuple[int, ...]:
        """The winners that starting the next round will fix."""
        following = len(self.started) + 1
        games = (match for match in self.matches if len(match.present) == 2)
        return tuple(
            game.winner for game in games if game.winner and self._feeds.get(game.slot.id) == following
        )

    def fixed_by(self, number: int, team: int) -> Round | None:
        """The started round, if any, that has fixed who won this team's game in the round so numbered."""
        round = number - self.plan.first + 1
        slots = (match.slot for match in self.matches if match.slot.round == round and team in match.teams)
        return next(map(self._fed_round, slots), None)

    @cached_property
    def _out(self) -> frozenset[int]:
        return frozenset(team for team, reached in self.progress().items() if reached <= MAX_ROUNDS)

    @cached_property
    def _slots(self) -> list[Slot]:
        return self.plan.stage.format.bracket(self.plan.size)

    @cached_property
    def _feeds(self) -> dict[str | None, int]:
        """For each slot, the first round that needs its winner or its loser."""
        latest_first = reversed(self._slots)
        return {each.winner_of or each.loser_of: slot.round for slot in latest_first for each in slot.sources}

    @cached_property
    def _through(self) -> dict[int, frozenset[int]]:
        return {round.number: frozenset(round.through) for round in self.started}

    def _fed_round(self, slot: Slot) -> Round | None:
        return self._round(self._feeds[slot.id]) if slot.id in self._feeds else None

    def _team(self, source: Source, matches: dict[str, BracketMatch]) -> int | None:
        if source.winner_of:
            return matches[source.winner_of].winner
        if source.loser_of:
            return matches[source.loser_of].loser
        if self.seeds is None:
            return None if (source.seed or 0) <= self.plan.size else NOBODY
        return self.seeds[source.seed - 1] if source.seed and source.seed <= len(self.seeds) else NOBODY

    def _match(self, slot: Slot, due: Sequence[int | None]) -> BracketMatch:
        round = self._round(slot.round)
        there = round.pairing.teams if round else self.playing
        missing = tuple(team for team in due if team and team not in there)
        one, other = teams = tuple(NOBODY if team in missing else team for team in due)
        if NOBODY in teams:
            return BracketMatch(slot, teams, other if one == NOBODY else one, NOBODY, missing)
        winner = self._winner(slot, one, other) if one and other else None
        loser = winner and (other if winner == one else one)
        return BracketMatch(slot, teams, winner, loser)

    def _winner(self, slot: Slot, one: int, other: int) -> int | None:
        """Once a slot that it feeds has started, whoever went through stays through."""
        if following := self._fed_round(slot):
            return next((team for team in (one, other) if team in self._through[following.number]), NOBODY)
        round = self._round(slot.round)
        game = round.pairing.by_team.get(one) if round else None
        return winner_of((round.results or self.live).of(game)) if round and game else None

    def _is_settled_by(self, final: BracketMatch) -> bool:
        """A second final is for an unbeaten team that has lost the first, while there is still play."""
        if final.winner is None or self._round(final.slot.round + 1):
            return False
        return self.is_finished or not final.loser or final.winner == final.teams[0]

    def _round(self, number: int) -> Round | None:
        return self.started[number - 1] if number <= len(self.started) else None


def winner_of(result: Result) -> int | None:
    """`NOBODY` if both forfeit, and None if the game is unfinished or level."""
    if result.winner:
        return result[result.winner].team
    return NOBODY if result.outcome and result.outcome.ended_by is EndedBy.FORFEIT else None
