"""What each row under the header says."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from core.limits import MAX_NAME, MAX_TABLE, MAX_TEAMS
from core.notice import Notice
from core.refusals import InvalidField
from core.roster_import.contacts import on_one_line, without_contacts
from core.roster_import.headings import meaning
from core.roster_import.layout import Layout
from core.roster_import.listing import listed, rows_named
from core.roster_import.names import is_no_team, joined_in, people_in, person_in
from core.roster_import.particulars import Particulars
from core.roster_import.private_columns import ParticularsReader
from core.roster_import.sheet import Row
from core.roster_import.spelling import spelling
from core.roster_import.statuses import is_not_coming, is_unsettled
from core.tournament.roster import name_key

_WARNINGS = {
    "not_attending": "Left out as refunded, cancelled or not attending",
    "status_unsettled": "Read as coming, though the status leaves it open",
    "contact_removed": "An email address or phone number is taken out of a name",
    "not_a_name": "Not read as a name",
    "name_split": "Read as two players",
    "several_names": "Read as one player, but seems to be more",
    "row_skipped": "Left out, with no {whom} named",
    "paid_unclear": "Not counted as paid, but kept as a note, as it is not clear what was paid",
    "contact_rounded": "A phone number is not kept, as a spreadsheet has rounded it",
}
_LONGEST_QUOTED = 30
_NOTHING = re.compile(r"n/a|tb[adc]|none|null|[-?.\u2013\u2014]+", re.IGNORECASE)
_UNSEEDED = re.compile(r"unseeded|no|0", re.IGNORECASE)
_FORMULA_FAULT = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|ERROR!|NUM!)")
_TOTAL = re.compile(
    r"(grand |sub)?totals?( \w+:)?[\s:\d]*(teams|players|rows)?|\d+ (teams|rows)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    team: str
    players: tuple[str, ...]
    order: str = ""
    group: str | None = None
    fixed_table: int | None = None
    seed: int | None = None
    # The team's, or those of each player who enters alone.
    particulars: tuple[Particulars, ...] = ()

    def repeated_as(self, other: "Line") -> "Line":
        """With the particulars of a later row that has the same players."""
        later = other.particulars[:: 1 if spelling(other.players[0]) == spelling(self.players[0]) else -1]
        return replace(self, particulars=tuple(map(Particulars.repeated_as, self.particulars, later)))


def read_lines(layout: Layout, skipped: Collection[int]) -> tuple[list[Line], list[Notice]]:
    if number := layout.sheet.unclosed_quote:
        raise InvalidField(f"row {number}", "A quotation mark opens here and never closes. Remove it.")
    reader = _Reader(layout)
    rows = (row for row in layout.sheet.rows if row.number > layout.header.number)
    lines = [line for row in rows if row.number not in skipped and (line := reader.line(row))]
    return lines, reader.warnings()


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        # By a warning's code: each row that it is about, with the text to quote, if any.
        self._noted: dict[str, dict[int, str]] = defaultdict(dict)
        self._private = ParticularsReader(layout.private, self._note)

    def warnings(self) -> list[Notice]:
        whom = "player" if self._layout.is_individual else "team or player"
        return [
            Notice(code, f"{said.format(whom=whom)}: {_places(rows)}.")
            for code, said in _WARNINGS.items()
            if (rows := self._noted[code])
        ]

    def line(self, row: Row) -> Line | None:
        layout = self._layout
        if self._repeats_header(row):
            return None
        if layout.sheet.separator and layout.header.cells and any(row.cells[len(layout.header.cells) :]):
            raise row.fault(
                "This has more cells than the header. Put a name with a separator in quotation marks."
            )
        if is_not_coming(status := row.cell(layout.status)):
            self._note("not_attending", row)
            return None
        players = self._players(row)
        team = self._team(row, players)
        if not (team or players) or self._is_total(row):
            self._note("row_skipped", row)
            return None
        if is_unsettled(status):
            self._note("status_unsettled", row, without_contacts(status))
        order = name_key(row.cell(layout.order)).lstrip("#'")
        order = "" if _NOTHING.fullmatch(order) or is_no_team(order) else order
        if re.fullmatch(r"\d[.,]\d+e\+\d+", order):
            raise row.fault(
                "A spreadsheet has rounded this order number. Send the file as downloaded.", layout.order
            )
        table = _whole_number(row, layout.fixed_table, "table", MAX_TABLE)
        seed = (
            None
            if _UNSEEDED.fullmatch(row.cell(layout.seed))
            else _whole_number(row, layout.seed, "seed", MAX_TEAMS)
        )
        group = self._name(row, layout.group) or None
        return Line(
            row.number, team, players, order, group, table, seed, self._particulars(row, team, players)
        )

    def _particulars(self, row: Row, team: str, players: tuple[str, ...]) -> tuple[Particulars, ...]:
        if self._layout.is_individual:
            return self._private.of_people(row, len(players))
        is_half = len(players) == 1 and (self._layout.has_row_per_person or not team)
        return (self._private.of_team(row, is_half),)

    def _note(self, code: str, row: Row, text: str = "") -> None:
        self._noted[code][row.number] = text

    def _repeats_header(self, row: Row) -> bool:
        pairs = [(row.cell(column), self._layout.header.cell(column)) for column in self._layout.name_columns]
        return all(cell and (cell == title or _mean_the_same(cell, title)) for cell, title in pairs)

    def _is_total(self, row: Row) -> bool:
        first, *rest = (cell.strip() for cell in row.cells if cell.strip())
        is_last = row is self._layout.sheet.rows[-1]
        return is_last and bool(_TOTAL.fullmatch(first)) and not any(map(str.isalpha, "".join(rest)))

    def _team(self, row: Row, players: tuple[str, ...]) -> str:
        """Strangers who both answered "Not sure" are no team. With no heading, nothing was asked."""
        name = self._name(row, self._layout.team)
        if players and self._layout.header.cells and is_no_team(name):
            self._note("not_a_name", row, name)
            return ""
        return name

    def _players(self, row: Row) -> tuple[str, ...]:
        if (column := self._layout.partners) is not None:
            if self._layout.is_individual:
                return self._people_alone(row, column)
            names = self._people(row, [(column, each) for each in people_in(self._clean(row, column))])
            if len(names) > 2:
                raise row.fault(f"This names {len(names)} players; a team has two.", column)
            return names
        answers = [
            (name[0], " ".join(filter(None, (self._clean(row, part) for part in name))))
            for name in self._layout.players
        ]
        filled = [(column, answer) for column, answer in answers if answer]
        if len(filled) == 1 and len(pair := joined_in(filled[0][1])) == 2:
            names = self._people(row, [(filled[0][0], each) for each in pair])
            if len(names) == 2:
                self._note("name_split", row, filled[0][1])
            return names
        names = self._people(row, filled)
        for name in names:
            if len(joined_in(name)) > 1:
                self._note("several_names", row, name)
        return names

    def _people_alone(self, row: Row, column: int) -> tuple[str, ...]:
        """Any number of them. "Lee, Ann" is more likely one, where nobody needs a partner."""
        cell = self._clean(row, column)
        parts = people_in(cell)
        if (
            len(parts) == 2
            and parts == [each.strip() for each in cell.split(",")]
            and not all(" " in each for each in parts)
        ):
            self._note("several_names", row, cell)
            parts = [cell]
        names = self._people(row, [(column, each) for each in parts])
        if len(names) == 2:
            self._note("name_split", row, cell)
        return names

    def _people(self, row: Row, answers: list[tuple[int, str]]) -> tuple[str, ...]:
        names = []
        for column, answer in answers:
            if (name := person_in(answer)) != answer:
                self._note("not_a_name", row, answer.removeprefix(name).strip())
            names.append(self._checked(row, column, name))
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
            self._note("contact_removed", row)
        return name if name_key(name) and not _NOTHING.fullmatch(name) else ""

    def _checked(self, row: Row, column: int, name: str) -> str:
        if len(name) > MAX_NAME:
            raise row.fault(f"A name has at most {MAX_NAME} characters.", column)
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
            raise row.fault("A name may not hold control characters.", column)
        return name


def _whole_number(row: Row, column: int | None, noun: str, most: int) -> int | None:
    """It may follow the noun, as in "Table 3", and a spreadsheet may have written it as "3.0"."""
    if not (cell := row.cell(column)) or _NOTHING.fullmatch(cell):
        return None
    written = re.fullmatch(rf"(?:{noun} )?#?(\d{{1,4}}(?:[.,]\d+)?(?:e[+-]?\d\d?)?)", cell, re.IGNORECASE)
    number = float(written[1].replace(",", ".")) if written else 0.0
    if not (number.is_integer() and 1 <= number <= most):
        raise row.fault(f"A {noun} is a whole number from 1 to {most:,}.", column)
    return int(number)


def _mean_the_same(cell: str, title: str) -> bool:
    """As the title "Teams" and the header "Team Name" under it do."""
    return "name" in cell.lower() and bool(
        (a := meaning(cell)) and (b := meaning(title)) and a.kind == b.kind
    )


def _places(rows: dict[int, str]) -> str:
    if not any(rows.values()):
        return rows_named(list(rows))
    cut = {row: text[:_LONGEST_QUOTED] + "…" * (len(text) > _LONGEST_QUOTED) for row, text in rows.items()}
    return listed([f'"{text}" in row {row}' for row, text in cut.items()])
