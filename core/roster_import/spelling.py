"""Telling when two names in a file are the same."""

from collections.abc import Iterable

from core.tournament.roster import name_key

_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


def spelling(name: str) -> str:
    """Equal too for a name whose apostrophe a phone or a spreadsheet has curled."""
    return name_key(name).translate(_PLAIN_MARKS)


def partnership(players: Iterable[str]) -> tuple[str, ...]:
    """Equal for the same people in either order."""
    return tuple(sorted(map(spelling, players)))
