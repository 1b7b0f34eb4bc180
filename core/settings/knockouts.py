"""The settings of a knockout that cannot work, each as its key and the reason."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.limits import MAX_GAMES

if TYPE_CHECKING:
    from core.settings.stages import Stage


def knockout_faults(stage: "Stage", most_teams: int | None) -> Iterator[tuple[str, str]]:
    yield from _for_another_draw(stage)
    if stage.buy_back_until and not stage.buy_back:
        yield (
            "buy_back_until",
            "This limits buy-backs, and the stage has none. Allow them, or leave this out.",
        )
    given = stage.final.rules if stage.final else None
    if given and "tie" in given.model_fields_set and given.tie != "extra_hand":
        yield "final.rules.tie", "A knockout game needs a winner, so a level game always plays an extra hand."
    if stage.is_knockout and most_teams:
        yield from _for_another_size(stage, most_teams)


def _for_another_draw(stage: "Stage") -> Iterator[tuple[str, str]]:
    in_any = {"best_of": stage.best_of > 1, "match_by": stage.match_by != "games", "final": stage.final}
    in_single = {"third_place": stage.third_place, "consolation": stage.consolation}
    for keys, fits, kind in (
        (in_any, stage.is_knockout, "a knockout"),
        (in_single, stage.draw == "single_elimination", "a single elimination"),
        ({"buy_back": stage.buy_back}, stage.draw == "double_elimination", "a double elimination"),
    ):
        for key, is_set in keys.items():
            if is_set and not fits:
                yield key, f"This is for {kind}, not {stage.spoken}."


def _for_another_size(stage: "Stage", teams: int) -> Iterator[tuple[str, str]]:
    if stage.third_place and teams < 4:
        yield "third_place", f"This needs two beaten semi-finalists, and the stage has only {teams} teams."
    if stage.consolation and teams < 6:
        yield "consolation", f"Semi-finalists never enter a consolation, so it needs 6 teams, not {teams}."
    if (games := stage.bracket(teams).games) > MAX_GAMES:
        yield "best_of", f"That makes up to {games:,} games; a tournament holds {MAX_GAMES:,}."
