"""Putting the sheet together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from core.rule_sheet.bidding import BIDDING
from core.rule_sheet.penalties import PENALTIES
from core.rule_sheet.play import PLAY
from core.rule_sheet.scoring import SCORING
from core.rule_sheet.stages import stage_wording
from core.rule_sheet.standings import STANDINGS
from core.rule_sheet.winning import WINNING
from core.settings import Rules, Settings

S = TypeVar("S")
# One rule's words: a line, a line for each row of its setting, or nothing while it is off.
Wording = Callable[[S], str | list[str] | None]

_OF_A_GAME: dict[str, Sequence[Wording[Rules]]] = {
    "The cards": PLAY,
    "Bidding": BIDDING,
    "Scoring a hand": SCORING,
    "Winning a game": WINNING,
    "Penalties": PENALTIES,
}


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RuleSheet:
    title: str
    sections: tuple[Section, ...]

    @property
    def text(self) -> str:
        parts = ["\n- ".join((section.heading, *section.rules)) for section in self.sections]
        return "\n\n".join((self.title, *parts)) + "\n"


def rule_sheet(name: str, settings: Settings) -> RuleSheet:
    sections = (
        Section("The tournament", tuple(stage_wording(stage) for stage in settings.stages)),
        *(Section(heading, _written(wordings, settings.rules)) for heading, wordings in _OF_A_GAME.items()),
        Section("The standings", _written(STANDINGS, settings.standings)),
    )
    return RuleSheet(f"{name}: the rules", sections)


def _written(wordings: Sequence[Wording[S]], setting: S) -> tuple[str, ...]:
    return tuple(line for wording in wordings for line in _lines(wording(setting)))


def _lines(words: str | list[str] | None) -> list[str]:
    return [words] if isinstance(words, str) else words or []
