"""The settings for called games and open play that cannot work, each as its key and the reason."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.settings.stages import Stage


def calling_faults(stage: "Stage") -> Iterator[tuple[str, str]]:
    if stage.is_open_play:
        yield from _in_open_play(stage)
    else:
        for key in _changed(stage, "seconds", "until", "pair", "max_losses"):
            of_a_game = " A game's time limit is `seconds` under `rules`." * (key == "seconds")
            yield key, f"This is for open play, not {stage.spoken}.{of_a_game}"
    if not stage.is_called:
        for key in _changed(stage, "seat_seconds", "turn_seconds", "buy_back_seconds"):
            yield key, "This is for games called to tables. Say how many tables there are, or leave this out."
    if not stage.buy_back:
        for key in _changed(stage, "buy_back_seconds"):
            yield key, "This is for a double elimination with buy-backs. Leave it out."


def _in_open_play(stage: "Stage") -> Iterator[tuple[str, str]]:
    if not stage.is_called:
        yield "tables", "Open play calls games to tables. Say how many tables there are."
    if not (stage.seconds or stage.until):
        yield "seconds", "Open play needs an end. Say how long it lasts, or the time that it runs until."
    if stage.seconds and stage.until:
        yield "until", "Say how long open play lasts, or the time that it runs until, but not both."


def _changed(stage: "Stage", *keys: str) -> list[str]:
    return [key for key in keys if getattr(stage, key) != type(stage).model_fields[key].default]
