"""Finding the header, and which column holds what."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.notice import Notice
from core.refusals import InvalidField
from core.roster_import.contacts import without_contacts
from core.roster_import.headings import BARE_NAME, Heading, Kind, Part, meaning
from core.roster_import.sheet import Row, Sheet, letter
from core.tournament.roster import name_key

ROWS_SEARCHED = 30
NO_HEADER = Row(0, ())

# The columns of one name: the whole of it, or the first and the last.
NameColumns = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Choices:
    """What the caller says of a file, in place of what would be worked out."""

    # By the name of the parameter, such as "team_column": a heading, a letter, or nothing for no column.
    columns: dict[str, str] = field(default_factory=dict)
    header_row: int | None = None
    sheet: str | None = None
    pair_singles: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    sheet: Sheet
    header: Row
    team: int | None
    players: tuple[NameColumns, ...]
    # Both partners in one cell.
    partners: int | None
    order: int | None
    status: int | None
    group: int | None
    fixed_table: int | None
    has_row_per_person: bool
    warnings: tuple[Notice, ...]

    @property
    def sheet_title(self) -> str | None:
        return self.sheet.name and without_contacts(self.sheet.name)

    def title(self, column: int) -> str:
        return without_contacts(self.header.cell(column)) or letter(column)


def lay_out(sheets: Sequence[Sheet], choices: Choices) -> Layout:
    sheet, header, warnings = _find_header(sheets, choices)
    columns = _Columns(header, choices, max(len(row.cells) for row in sheet.rows))
    team, order, status = columns.one("team"), columns.one("order"), columns.one("status")
    players = columns.players()
    partners = None if players else columns.one("players")
    bare = next((name for name in players if columns.is_bare(name)), None)
    # "Name" is the team's if it stands beside both players', or if nothing hints at people.
    stands_alone = len(players) == 1 and order is None and not choices.pair_singles
    if bare and team is None and "team_column" not in choices.columns and (len(players) == 3 or stands_alone):
        team, players = bare[0], [name for name in players if name != bare]
        partners = None if players else columns.one("players")
        detail = f"Column {letter(team)} is read as teams. If it is people, set ?player1_column=."
        warnings += (Notice("column_guessed", detail),)
    if len(players) > 2 or columns.may_be_one_person(players):
        players = columns.numbered(players)
        detail = "A team has two players, so the other columns of names are not read."
        warnings += (Notice("columns_unused", detail),)
    if team is None and not players and partners is None:
        raise _no_header(sheet)
    rows = [row for row in sheet.rows if row.number > header.number]
    names = [name_key(row.cell(team)) for row in rows if row.cell(team)]
    lists_people = order is not None or team is None or len(set(names)) < len(names)
    # "Player 1" or "Captain" stands for a whole team.
    has_row_per_person = len(players) == 1 and lists_people and not columns.seat(players[0])
    # A ticket site's "Group" is its own affair.
    has_groups = "group_column" in choices.columns or (order is None and not has_row_per_person)
    group, fixed_table = columns.one("group") if has_groups else None, columns.one("fixed_table")
    order = order if has_row_per_person else None
    return Layout(
        sheet,
        header,
        team,
        tuple(players),
        partners,
        order,
        status,
        group,
        fixed_table,
        has_row_per_person,
        warnings,
    )


def _find_header(sheets: Sequence[Sheet], choices: Choices) -> tuple[Sheet, Row, tuple[Notice, ...]]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise InvalidField("body", "The file is empty.")
    if choices.sheet is not None:
        sheets = [sheet for sheet in sheets if name_key(sheet.name or "") == name_key(choices.sheet)]
        if not sheets:
            raise InvalidField("sheet", "The file has no sheet of that name with anything in it.")
    if choices.header_row == 0:
        return max(sheets, key=lambda sheet: len(sheet.rows[0].cells)), NO_HEADER, ()
    found = [
        (score, sheet, row)
        for sheet in sheets
        for row in (sheet.rows if choices.header_row else sheet.rows[:ROWS_SEARCHED])
        if choices.header_row in (None, row.number) and (score := _score(row, choices))
    ]
    if not found:
        raise _no_header(sheets[0])
    _, sheet, header = max(found, key=lambda each: (each[0], len(each[2].cells) if each[1].separator else 0))
    others = {without_contacts(other.name or "") for _, other, _ in found if other.name != sheet.name}
    detail = f"Only one sheet is read. To read another, name it with ?sheet=: {', '.join(sorted(others))}."
    return sheet, header, (Notice("sheets_unused", detail),) if others else ()


def _score(row: Row, choices: Choices) -> int:
    named = {name_key(part) for text in choices.columns.values() for part in (text, *text.split(","))} - {""}
    known = sum(meaning(cell) is not None or name_key(cell) in named for cell in row.cells if cell)
    return known + (choices.header_row is not None)


def _no_header(sheet: Sheet) -> InvalidField:
    return sheet.rows[0].fault(
        'No column is headed as teams or players. Head them "Team Name", "Player 1" and "Player 2", or name '
        "them with ?team_column=, ?player1_column= and ?player2_column=. With no header, add ?header_row=0."
    )


class _Columns:
    def __init__(self, header: Row, choices: Choices, width: int) -> None:
        self._header, self._width = header, width
        self._named = {parameter: self._find(parameter, text) for parameter, text in choices.columns.items()}
        taken = {column for columns in self._named.values() for column in columns}
        self._headings = {
            column: heading
            for column, cell in enumerate(header.cells)
            if column not in taken and (heading := meaning(cell))
        }

    def one(self, kind: Kind) -> int | None:
        if (named := self._named.get(f"{kind}_column")) is not None:
            if len(named) > 1:
                raise InvalidField(f"{kind}_column", "Name one column.")
            return named[0] if named else None
        weights = {column: each.weight for column, each in self._headings.items() if each.kind == kind}
        best = [column for column, weight in weights.items() if weight == max(weights.values())]
        if len(best) > 1:
            raise self._ambiguous(best, "?player1_column=" if kind == "players" else f"?{kind}_column=")
        return best[0] if best else None

    def players(self) -> list[NameColumns]:
        first, second = self._named.get("player1_column"), self._named.get("player2_column")
        found = self._players_found()
        if first is None and second is None:
            return found
        first = next((name for name in found if self.seat(name) != 2), ()) if first is None else first
        second = next((name for name in found if self.seat(name) == 2), ()) if second is None else second
        return [name for name in (first, second) if name]

    def is_bare(self, name: NameColumns) -> bool:
        return self._headings.get(name[0]) == BARE_NAME

    def may_be_one_person(self, players: Sequence[NameColumns]) -> bool:
        """As "Name" and "Attendee" may be, where "Name" twice is two people."""
        titles = {name_key(self._header.cell(name[0])) for name in players}
        return len(titles) == 2 and all(name[0] in self._headings and not self.seat(name) for name in players)

    def numbered(self, players: Sequence[NameColumns]) -> list[NameColumns]:
        partners = [name for name in players if self.seat(name) in (1, 2)]
        if len(partners) != 2:
            raise self._ambiguous([name[0] for name in players], "?player1_column= and ?player2_column=")
        return partners

    def seat(self, name: NameColumns) -> int | None:
        return self._headings.get(name[0], Heading("player")).seat

    def _players_found(self) -> list[NameColumns]:
        people: list[tuple[int | None, dict[Part, int]]] = []
        for column, heading in self._headings.items():
            if heading.kind == "player":
                parts = next(
                    (p for seat, p in people if seat == heading.seat and heading.part not in p), None
                )
                if parts is None:
                    people.append((heading.seat, parts := {}))
                parts[heading.part] = column
        return [_name_columns(parts) for _, parts in sorted(people, key=lambda person: person[0] or 0)]

    def _find(self, parameter: str, text: str) -> tuple[int, ...]:
        if not text.strip():
            return ()
        headed = [
            column for column, cell in enumerate(self._header.cells) if name_key(cell) == name_key(text)
        ]
        if len(headed) > 1:
            raise self._ambiguous(headed, f"a letter in ?{parameter}=")
        if found := headed or [each for each in range(self._width) if letter(each) == text.strip().upper()]:
            return tuple(found)
        if "," in text:
            return tuple(column for part in text.split(",") for column in self._find(parameter, part))
        raise InvalidField(parameter, f'No column has the heading or letter "{without_contacts(text)}".')

    def _ambiguous(self, columns: Sequence[int], remedy: str) -> InvalidField:
        listed = ", ".join(
            f'{letter(each)} ("{without_contacts(self._header.cell(each))}")' for each in columns
        )
        return self._header.fault(f"Columns {listed} could mean the same thing. Choose with {remedy}.")


def _name_columns(parts: dict[Part, int]) -> NameColumns:
    if "whole" in parts and "last" not in parts:
        return (parts["whole"],)
    start = parts.get("first", parts.get("whole"))
    return tuple(column for column in (start, parts.get("last")) if column is not None)
