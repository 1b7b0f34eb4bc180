"""Putting the sheet together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TypeVar

from core.rule_sheet import individuals
from core.rule_sheet.bidding import BIDDING
from core.rule_sheet.penalties import PENALTIES
from core.rule_sheet.play import PLAY
from core.rule_sheet.scoring import SCORING
from core.rule_sheet.stages import FIRST_STAGE, LATER_STAGE
from core.rule_sheet.standings import STANDINGS, bye
from core.rule_sheet.winning import OF_THE_CLOCK, WINNING
from core.settings import Rules, Settings

S = TypeVar("S")
# One rule's words: a line, a line for each row of its setting, or nothing while it is off.
Wording = Callable[[S], str | list[str] | None]

_ON_PAPER = (
    "A table may keep score on paper, and send its final score from the table's page.",
    "That score counts at once. Both sides confirm it, and call the director if they disagree.",
)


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
    """The first stage's rules are given whole. A later stage says only how it differs."""
    usual = settings.rules_in(settings.stages[0])
    standings = (*_progress_first(settings), *_standings(settings), *_hidden(settings))
    sections = (
        *_stages(settings, usual),
        *([Section("Playing on your own", individuals.ENTERING_ALONE)] if settings.is_individual else []),
        *(Section(heading, _written(wordings, usual)) for heading, wordings in _of_a_game(settings).items()),
        *([Section("Scoring on paper", _ON_PAPER)] if settings.table_results else []),
        Section("The standings", tuple(map(settings.words, standings))),
        *([Section("From the organizer", usual.notes)] if usual.notes else []),
    )
    return RuleSheet(f"{name}: the rules", sections)


def _of_a_game(settings: Settings) -> dict[str, Sequence[Wording[Rules]]]:
    penalties: list[Wording[Rules]] = [partial(wording, settings.words) for wording in PENALTIES]
    return {
        "The cards": PLAY,
        "Bidding": BIDDING,
        "Scoring a hand": SCORING,
        "Winning a game": WINNING,
        "Penalties": [*penalties, *(individuals.PENALTIES if settings.is_individual else ())],
    }


def _stages(settings: Settings, usual: Rules) -> Iterator[Section]:
    for number, stage in enumerate(settings.stages, 1):
        heading = f"Stage {number}" if len(settings.stages) > 1 else "The tournament"
        yield Section(
            heading, tuple(map(settings.words, _written(FIRST_STAGE if number == 1 else LATER_STAGE, stage)))
        )
        if differences := tuple(_differences(settings, usual, settings.rules_in(stage))):
            yield Section(f"In stage {number}, these come before the rules below", differences)
        if differences := tuple(
            _differences(settings, settings.rules_in(stage), settings.rules_in_final(stage))
        ):
            yield Section(
                "In every game of the final's rounds, these come before all other rules", differences
            )


def _differences(settings: Settings, usual: Rules, own: Rules) -> Iterator[str]:
    for wording in chain(*_of_a_game(settings).values(), [_notes]):
        before, now = wording(usual), wording(own)
        if now == before or (own.seconds is None and wording in OF_THE_CLOCK):
            continue
        yield from _lines(now)
        # A single line plainly takes the place of the usual one. Any other must be set aside by name.
        if not isinstance(now, str):
            yield from (
                f'This does not apply: "{line}"' for line in _lines(before) if line not in _lines(now)
            )


def _notes(rules: Rules) -> list[str]:
    return list(rules.notes)


def _standings(settings: Settings) -> tuple[str, ...]:
    """A knockout's byes earn nothing, as its own section says."""
    has_only_a_knockout = settings.stages[0].is_knockout
    wordings = [each for each in STANDINGS if not (has_only_a_knockout and each is bye)]
    if settings.is_individual:
        wordings = [individuals.sit_out if each is bye else each for each in wordings]
    return _written(wordings, settings.standings)


def _progress_first(settings: Settings) -> Iterator[str]:
    if any(stage.selects for stage in settings.stages):
        yield "A team that gets further in the tournament ranks higher, whatever {its} points."


def _hidden(settings: Settings) -> Iterator[str]:
    if first := settings.hide_from_round:
        yield f"From round {first} on, you see only your own game's score, until the results are revealed."


def _written(wordings: Sequence[Wording[S]], setting: S) -> tuple[str, ...]:
    return tuple(line for wording in wordings for line in _lines(wording(setting)))


def _lines(words: str | list[str] | None) -> list[str]:
    return [words] if isinstance(words, str) else words or []
