"""Figures, lists and those who enter, as they are said at the table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass(frozen=True, slots=True)
class Words:
    """Tells a sentence that is written about teams about whoever enters: `words("{name} has a bye", name=…)`.

    Users' text goes in `names`, never in the sentence, so that it stays as it was typed.
    """

    nouns: Mapping[str, str]
    # For `{its}` and the like. A plain "its" may be about anything, and is left.
    pronouns: Mapping[str, str]

    def __call__(self, sentence: str, **names: object) -> str:
        # Not a placeholder, nor a field's name in backticks.
        told = re.sub(r"(?<![{`])\b\w+", lambda word: self.nouns.get(word[0], word[0]), sentence)
        return told.format(**self.pronouns, **names)


_FOR_PEOPLE = {"team": "player", "teams": "players", "bye": "sit-out", "byes": "sit-outs"}
TEAM_WORDS = Words(
    {}, {"it": "it", "its": "its", "it_is": "it is", "it_has": "it has", "you_are": "your team is"}
)
PLAYER_WORDS = Words(
    _FOR_PEOPLE | {old.capitalize(): new.capitalize() for old, new in _FOR_PEOPLE.items()},
    {"it": "them", "its": "their", "it_is": "they are", "it_has": "they have", "you_are": "you are"},
)
WORDS = {"team": TEAM_WORDS, "individual": PLAYER_WORDS}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points(score: int) -> str:
    return f"minus {counted(-score, 'point')}" if score < 0 else counted(score, "point")


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def ordinal(place: int) -> str:
    return _ORDINALS[place - 1]


def listed(items: Iterable[object], joined_by: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joined_by} {last}" if others else last


def some_of(items: Sequence[object], joined_by: str = "and", most: int = 8) -> str:
    return listed(items if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"], joined_by)


def duration(seconds: int) -> str:
    parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    return listed(counted(count, unit) for unit, count in parts.items() if count)


def time_of_day(at: datetime) -> str:
    """Such as "20:00 (UTC-05:00) on 6 March 2027", in the offset that it was given with."""
    clock = at.time().isoformat("seconds" if at.second else "minutes")
    offset = at.isoformat()[-6:] if at.utcoffset() else ""
    return f"{clock} (UTC{offset}) on {at.day} {at:%B %Y}"
