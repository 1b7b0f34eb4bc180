"""People who enter alone, whether a row names one of them or a couple."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.notice import Notice
from core.refusals import DuplicateTeam
from core.roster_import.lines import Line
from core.roster_import.listing import listed, rows_named
from core.roster_import.spelling import partnership, spelling


def one_each(lines: Sequence[Line]) -> tuple[list[Line], list[Notice]]:
    """A line for each person. A couple that is listed twice counts once."""
    # A couple by its names, and anyone else by their row.
    kept: dict[tuple[str, ...] | int, Line] = {}
    repeats = []
    for line in lines:
        key = partnership(line.players) if len(line.players) > 1 else line.row
        if (first := kept.setdefault(key, line)) is not line:
            kept[key] = first.repeated_as(line)
            repeats.append(line.row)
    people = [person for line in kept.values() for person in _people_of(line)]
    _check_no_namesakes(people)
    detail = f"Left out, as the same players are further up: {rows_named(repeats)}."
    return people, [Notice("row_repeated", detail)] if repeats else []


def _people_of(line: Line) -> Iterator[Line]:
    """They share the row's group. Its table and its seed are for the first named."""
    first, *others = (
        Line(line.row, name, (), group=line.group, particulars=(own,))
        for name, own in zip(line.players, line.particulars, strict=True)
    )
    yield replace(first, fixed_table=line.fixed_table, seed=line.seed)
    yield from others


def _check_no_namesakes(people: Sequence[Line]) -> None:
    """Only the organizer knows if it is one person twice, or two, or a buyer's name on every ticket."""
    by_name: dict[str, list[Line]] = {}
    for person in people:
        by_name.setdefault(spelling(person.team), []).append(person)
    if shared := [lines for lines in by_name.values() if len(lines) > 1]:
        places = [f'"{lines[0].team}" in {rows_named(_rows(lines))}' for lines in shared]
        raise DuplicateTeam(
            f"A name is listed more than once: {listed(places, '; ')}. "
            "For two people, add an initial or a nickname. For one, leave out the extra row.",
            rows=_rows(shared[0]),
        )


def _rows(lines: Sequence[Line]) -> list[int]:
    return sorted({line.row for line in lines})
