"""Signs, in the cells that were not read, that a heading was missed and people with it."""

import re
from collections.abc import Iterator, Sequence

from core.notice import Notice
from core.roster_import.headings import meaning
from core.roster_import.layout import Layout
from core.roster_import.lines import Line
from core.roster_import.listing import rows_named
from core.roster_import.names import person_in
from core.roster_import.sheet import filled_columns, letter
from core.roster_import.statuses import is_not_coming

_NAME = re.compile(r"[^\W\d_]+([ '\u2019.-]+[^\W\d_]+){0,3}\.?")
_ABOUT_A_PARTNER = re.compile(r"partner|mate|\bwith\b|guest|other|second", re.IGNORECASE)
_ABOUT_NOBODY = re.compile(r"note|comment|city|town|state|club|church|paid|size|type|status", re.IGNORECASE)
_ROWS_SAMPLED = 50
_LONGEST_STATUS = 24


def unread_warnings(layout: Layout, lines: Sequence[Line]) -> Iterator[Notice]:
    yield from _rows_above(layout)
    kept = {line.row for line in lines}
    filled = filled_columns(row for row in layout.sheet.rows if row.number in kept)
    paid = {column.index for column in layout.private.paid} - {layout.status}
    lacks_players = layout.partners is None and len(layout.players) < 2
    for column in sorted(set(range(layout.sheet.width)) - layout.parameters.keys() | paid):
        cells = filled[column]
        title = (
            f'{letter(column)} ("{layout.title(column)}")' if layout.header.cell(column) else letter(column)
        )
        if away := [
            row for row, cell in cells.items() if len(cell) <= _LONGEST_STATUS and is_not_coming(cell)
        ]:
            unread = "is read as payments" if column in paid else "is not read"
            detail = f"Column {title} {unread}, but seems to say who is not coming: {rows_named(away)}."
            yield Notice("status_unread", f"{detail} To leave them out, choose it as the status.")
        elif (
            lacks_players
            and column not in paid
            and _may_hold_players(layout, column, list(cells.values())[:_ROWS_SAMPLED])
        ):
            detail = (
                f"Column {title} is not read, but seems to hold names. If they play, choose it as a player."
            )
            yield Notice("names_unread", detail)
    if layout.first_seat == 2:
        yield Notice("player_missing", "Only the second player's column is read. Choose the first player's.")


def _rows_above(layout: Layout) -> Iterator[Notice]:
    """Sorting a sheet can move its headings down among the teams."""
    columns = layout.name_columns
    above = [
        row.number
        for row in layout.sheet.rows
        if row.number < layout.header.number
        and sum(bool(row.cell(column)) and not meaning(row.cell(column)) for column in columns) > 1
    ]
    if above:
        yield Notice("rows_unread", f"Not read, as the headings are further down: {rows_named(above)}.")


def _may_hold_players(layout: Layout, column: int, cells: Sequence[str]) -> bool:
    heading = layout.header.cell(column)
    if _ABOUT_NOBODY.search(heading) or (layout.has_row_per_person and not _ABOUT_A_PARTNER.search(heading)):
        return False
    names = {cell for cell in cells if _NAME.fullmatch(cell) and person_in(cell)}
    return len(names) * 2 > len(cells)
