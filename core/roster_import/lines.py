"""What each row under the header says."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from core.limits import MAX_NAME, MAX_TABLE
from core.notice import Notice
from core.roster_import.contacts import on_one_line, without_contacts
from core.roster_import.headings import meaning
from core.roster_import.layout import Layout
from core.roster_import.sheet import Row
from core.tournament.roster import name_key

ROWS_LISTED = 20

_NOT_COMING = re.compile(
    r"(?<!partially )(?<!partial )(?<!not )(?<!non-)refund|cancel|not[ _]attending|delete|void|declin|"
    r"transferred|withdr|abandon|wait ?list",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"n/a|tb[adc]|none|null|[-?.\u2013\u2014]+", re.IGNORECASE)
_FORMULA_FAULT = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|ERROR!|NUM!)")
_TOTAL = re.compile(
    r"(grand |sub)?totals?( \w+:)?[\s:\d]*(teams|players|rows)?|\d+ (teams|rows)", re.IGNORECASE
)
_BETWEEN_PARTNERS = (r"\s*[&+/;\n]\s*|\s+and\s+", r",")


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    team: str
    players: tuple[str, ...]
    order: str = ""
    group: str | None = None
    fixed_table: int | None = None


def read_lines(layout: Layout) -> tuple[list[Line], list[Notice]]:
    if number := layout.sheet.unclosed_quote:
        raise Row(number, ()).fault("A quotation mark opens here and never closes. Remove it.")
    reader = _Reader(layout)
    lines = [
        line for row in layout.sheet.rows if row.number > layout.header.number and (line := reader.line(row))
    ]
    warnings = [
        Notice(code, f"{said}: {rows_named(sorted(rows))}.")
        for code, said, rows in (
            ("not_attending", "Left out as refunded, cancelled or not attending", reader.not_coming),
            ("contact_removed", "An email address or phone number is taken out of a name", reader.cleaned),
            ("row_skipped", "Left out, with no team or player named", reader.nameless),
        )
        if rows
    ]
    return lines, warnings


def rows_named(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - ROWS_LISTED:,} more" if len(rows) > ROWS_LISTED else ""
    return f"row{'s' if len(rows) > 1 else ''} {', '.join(map(str, rows[:ROWS_LISTED]))}{more}"


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.not_coming: set[int] = set()
        self.cleaned: set[int] = set()
        self.nameless: set[int] = set()

    def line(self, row: Row) -> Line | None:
        layout = self._layout
        if self._repeats_header(row):
            return None
        if layout.sheet.separator and layout.header.cells and any(row.cells[len(layout.header.cells) :]):
            raise row.fault(
                "This has more cells than the header. Put a name with a separator in quotation marks."
            )
        if _NOT_COMING.search(row.cell(layout.status)):
            self.not_coming.add(row.number)
            return None
        team, players = self._name(row, layout.team), self._players(row)
        if not (team or players) or self._is_total(row):
            self.nameless.add(row.number)
            return None
        order = name_key(row.cell(layout.order)).lstrip("#'")
        order = "" if _NOTHING.fullmatch(order) else order
        if re.fullmatch(r"\d[.,]\d+e\+\d+", order):
            raise row.fault(
                "A spreadsheet has rounded this order number. Send the file as downloaded.", layout.order
            )
        return Line(row.number, team, players, order, self._name(row, layout.group) or None, self._table(row))

    def _repeats_header(self, row: Row) -> bool:
        layout = self._layout
        named = (layout.team, layout.partners, *(column for name in layout.players for column in name))
        pairs = [(row.cell(column), layout.header.cell(column)) for column in named if column is not None]
        return all(cell and (cell == title or _mean_the_same(cell, title)) for cell, title in pairs)

    def _is_total(self, row: Row) -> bool:
        first, *rest = (cell.strip() for cell in row.cells if cell.strip())
        is_last = row is self._layout.sheet.rows[-1]
        return is_last and bool(_TOTAL.fullmatch(first)) and not any(map(str.isalpha, "".join(rest)))

    def _players(self, row: Row) -> tuple[str, ...]:
        if (column := self._layout.partners) is not None:
            names = [self._checked(row, column, name) for name in _split(self._clean(row, column))]
            if len(names) > 2:
                raise row.fault(f"This names {len(names)} players; a team has two.", column)
        else:
            names = [
                self._checked(row, name[0], " ".join(filter(None, (self._name(row, part) for part in name))))
                for name in self._layout.players
            ]
        return tuple(filter(None, names))

    def _name(self, row: Row, column: int | None) -> str:
        return "" if column is None else self._checked(row, column, self._clean(row, column))

    def _clean(self, row: Row, column: int) -> str:
        cell, separator = row.cell(column), self._layout.sheet.separator
        if separator and separator in cell and "\n" in cell:
            raise row.fault("This cell runs over several rows. Look for a stray quotation mark.", column)
        if _FORMULA_FAULT.fullmatch(cell):
            raise row.fault(f"This holds the spreadsheet's error {cell}. Type the name again.", column)
        text = re.sub(r"\s*\n\s*", " & ", cell) if column == self._layout.partners else cell
        if (name := without_contacts(text)) != on_one_line(text):
            self.cleaned.add(row.number)
        return name if name_key(name) and not _NOTHING.fullmatch(name) else ""

    def _checked(self, row: Row, column: int, name: str) -> str:
        if len(name) > MAX_NAME:
            raise row.fault(f"A name has at most {MAX_NAME} characters.", column)
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
            raise row.fault("A name may not hold control characters.", column)
        return name

    def _table(self, row: Row) -> int | None:
        if not (cell := row.cell(self._layout.fixed_table)) or _NOTHING.fullmatch(cell):
            return None
        number = re.fullmatch(r"(?:table )?#?(\d{1,4}(?:[.,]\d+)?(?:e[+-]?\d\d?)?)", cell, re.IGNORECASE)
        table = float(number[1].replace(",", ".")) if number else 0.0
        if not (table.is_integer() and 1 <= table <= MAX_TABLE):
            raise row.fault(f"A table is a whole number from 1 to {MAX_TABLE:,}.", self._layout.fixed_table)
        return int(table)


def _mean_the_same(cell: str, title: str) -> bool:
    """As the title "Teams" and the header "Team Name" under it do."""
    return "name" in cell.lower() and bool(
        (a := meaning(cell)) and (b := meaning(title)) and a.kind == b.kind
    )


def _split(partners: str) -> list[str]:
    """A comma parts them only if nothing else does, since it may be that of "Lee, Ann"."""
    for between in _BETWEEN_PARTNERS:
        if len(names := [name.strip() for name in re.split(between, partners) if name.strip()]) > 1:
            return names
    return names
