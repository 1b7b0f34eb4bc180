from dataclasses import dataclass

from core.stages.bracket import Slot
from core.stages.match_score import MatchScore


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

    def leaves_alive(self, team: int) -> bool:
        return team not in self.missing and self.winner in (None, team)
