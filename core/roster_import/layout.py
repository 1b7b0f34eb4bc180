"""Which column holds what."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.notice import Notice
from core.refusals import InvalidField
from core.roster_import.choices import Choices
from core.roster_import.contacts import without_contacts
from core.roster_import.header import NO_HEADER, Header
from core.roster_import.headings import BARE_NAME, TICKET_NAME, Heading, Kind, Part, meaning
from core.roster_import.private_columns import PrivateColumns, private_columns
from core.roster_import.sheet import Row, Sheet, letter
from core.tournament.roster import name_key

# The columns of one name: the whole of it, or the first and the last.
NameColumns = tuple[int, ...]
MAX_NAME_COLUMNS = 8
# With no headings and no choice, a row is a team and its players.
_PLAIN_ROW = ("team_column", "player1_column", "player2_column")


@dataclass(frozen=True, slots=True)
class Layout:
    sheet: Sheet
    header: Row
    team: int | None
    players: tuple[NameColumns, ...]
    # 2 if only the second player's column was found.
    first_seat: int
    # Both partners in one cell.
    partners: int | None
    order: int | None
    status: int | None
    group: int | None
    fixed_table: int | None
    seed: int | None
    has_row_per_person: bool
    warnings: tuple[Notice, ...]
    # Every person named is entered alone.
    is_individual: bool = False
    private: PrivateColumns = field(default_factory=PrivateColumns)

    @property
    def sheet_title(self) -> str | None:
        return self.sheet.name and without_contacts(self.sheet.name)

    def title(self, column: int) -> str:
        return without_contacts(self.header.cell(column)) or letter(column)

    @property
    def parameters(self) -> dict[int, str]:
        """Each column that is read, with the parameter that would choose it."""
        single = {
            "team": self.team,
            "players": self.partners,
            "order": self.order,
            "status": self.status,
            "group": self.group,
            "fixed_table": self.fixed_table,
            "seed": self.seed,
        }
        seated = enumerate(self.players, self.first_seat)
        return {
            **{column.index: "contact_column" for column in self.private.contacts},
            **{column.index: "paid_column" for column in self.private.paid},
            **{column: f"{kind}_column" for kind, column in single.items() if column is not None},
            **{column: f"player{seat}_column" for seat, name in seated for column in name},
        }

    @property
    def name_columns(self) -> list[int]:
        named = (self.team, self.partners, *(column for name in self.players for column in name))
        return [column for column in named if column is not None]


def lay_out(found: Header, choices: Choices) -> Layout:
    sheet, header = found.sheet, found.row
    if header is NO_HEADER and choices.header_row != 0:
        raise _no_names(sheet, choices)
    named = choices.columns or (_plain_columns(sheet, choices) if header is NO_HEADER else {})
    if choices.is_individual and named.get("team_column") and not named.get("player1_column"):
        named = named | {"team_column": "", "player1_column": named["team_column"]}
    columns = _Columns(header, named, sheet.width)
    layout = (_of_people if choices.is_individual else _of_teams)(found, columns, choices)
    return replace(layout, private=columns.private(layout)) if choices.keeps_particulars else layout


def _of_people(found: Header, columns: "_Columns", choices: Choices) -> Layout:
    """A column headed as teams is not read, unless it has the only names."""
    players, warnings = columns.players(), found.warnings
    if len(players) > 2 or columns.may_be_one_person(players):
        players = columns.numbered(players)
        detail = "Two columns of names are read, and the others are not."
        warnings += (Notice("columns_unused", detail),)
    partners = None if players else columns.one("players")
    if not players and partners is None:
        if (team := columns.one("team")) is None:
            raise _no_names(found.sheet, choices)
        players = [(team,)]
        warnings += (Notice("column_guessed", f"Column {letter(team)} is read as players' names."),)
    if found.row is NO_HEADER and not choices.columns and len(players) == 2:
        detail = "Columns A and B are read as two players. If they are one name, choose both for one player."
        warnings += (Notice("column_guessed", detail),)
    has_groups = "group_column" in choices.columns or columns.one("order") is None
    return Layout(
        found.sheet,
        found.row,
        team=None,
        players=tuple(players),
        first_seat=columns.first_seat(players),
        partners=partners,
        order=None,
        status=columns.one("status"),
        group=columns.one("group") if has_groups else None,
        fixed_table=columns.one("fixed_table"),
        seed=columns.one("seed"),
        has_row_per_person=len(players) == 1,
        warnings=warnings,
        is_individual=True,
    )


def _of_teams(found: Header, columns: "_Columns", choices: Choices) -> Layout:
    sheet, header, warnings = found.sheet, found.row, found.warnings
    team, order, status = columns.one("team"), columns.one("order"), columns.one("status")
    players = columns.players()
    partners = None if players else columns.one("players")
    bare = next((name for name in players if columns.is_bare(name)), None)
    # "Name" is the team's if it stands beside both players', or if nothing hints at people.
    stands_alone = len(players) == 1 and order is None and not choices.pair_singles
    if bare and team is None and "team_column" not in choices.columns and (len(players) == 3 or stands_alone):
        team, players = bare[0], [name for name in players if name != bare]
        partners = None if players else columns.one("players")
        detail = f"Column {letter(team)} is read as teams. If it holds people, choose it as a player."
        warnings += (Notice("column_guessed", detail),)
    if len(players) > 2 or columns.may_be_one_person(players):
        players = columns.numbered(players)
        detail = "A team has two players, so the other columns of names are not read."
        warnings += (Notice("columns_unused", detail),)
    if team is None and not players and partners is None:
        raise _no_names(sheet, choices)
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
        columns.first_seat(players),
        partners,
        order,
        status,
        group,
        fixed_table,
        columns.one("seed"),
        has_row_per_person,
        warnings,
    )


def chosen_columns(found: Header, choices: Choices) -> dict[int, str]:
    """Each column that the caller named, with its parameter."""
    return _Columns(found.row, choices.columns, found.sheet.width).chosen


def _plain_columns(sheet: Sheet, choices: Choices) -> dict[str, str]:
    plain, holds = (
        (_PLAIN_ROW[1:], "two players") if choices.is_individual else (_PLAIN_ROW, "a team and two players")
    )
    for row in sheet.rows:
        if any(row.cells[len(plain) :]) and row.number not in choices.skip_rows:
            raise row.fault(
                f"This has more than {holds}. Choose the columns to read, or put a name that "
                "has a comma in quotation marks."
            )
    return dict(zip(plain, map(letter, range(sheet.width)), strict=False))


def _no_names(sheet: Sheet, choices: Choices) -> InvalidField:
    row = f"row {sheet.rows[0].number}"
    if choices.is_individual:
        return InvalidField(row, 'No column is headed as players. Choose the column, or head it "Name".')
    return InvalidField(
        row,
        'No column is headed as teams or players. Choose the columns, or head them "Team Name", "Player 1" '
        'and "Player 2".',
    )


class _Columns:
    def __init__(self, header: Row, named: dict[str, str], width: int) -> None:
        self._header, self._width = header, width
        self._named = {parameter: self._find(parameter, text) for parameter, text in named.items()}
        self.chosen = {column: parameter for parameter, columns in self._named.items() for column in columns}
        self._headings = {
            column: heading
            for column, cell in enumerate(header.cells)
            if column not in self.chosen and (heading := meaning(cell))
        }

    def one(self, kind: Kind) -> int | None:
        if (named := self._named.get(f"{kind}_column")) is not None:
            if len(named) > 1:
                raise InvalidField(f"{kind}_column", "Name one column.")
            return named[0] if named else None
        weights = {column: each.weight for column, each in self._headings.items() if each.kind == kind}
        best = [column for column, weight in weights.items() if weight == max(weights.values())]
        if len(best) > 1:
            raise self._ambiguous(best)
        return best[0] if best else None

    def players(self) -> list[NameColumns]:
        first, second = self._named.get("player1_column"), self._named.get("player2_column")
        found = [] if self._named.get("players_column") else self._players_found()
        if first is None and second is None:
            return found
        first = next((name for name in found if self.seat(name) != 2), ()) if first is None else first
        second = next((name for name in found if self.seat(name) == 2), ()) if second is None else second
        return [name for name in (first, second) if name]

    def private(self, layout: Layout) -> PrivateColumns:
        """A "Payment Status" may say both who is coming and who has paid."""
        taken = (layout.parameters.keys() | self.chosen.keys()) - {layout.status}
        return private_columns(
            self._header,
            [row for row in layout.sheet.rows if row.number > self._header.number],
            [column for column in range(len(self._header.cells)) if column not in taken],
            self._named.get("contact_column"),
            self._named.get("paid_column"),
        )

    def is_bare(self, name: NameColumns) -> bool:
        return self._headings.get(name[0]) == BARE_NAME

    def first_seat(self, players: Sequence[NameColumns]) -> int:
        second = [
            name for name in players if self.seat(name) == 2 or name == self._named.get("player2_column")
        ]
        return 2 if second and len(players) == 1 else 1

    def may_be_one_person(self, players: Sequence[NameColumns]) -> bool:
        """As "Name" and "Attendee" may be, where "Name" twice is two people."""
        titles = {name_key(self._header.cell(name[0])) for name in players}
        return len(titles) == 2 and all(name[0] in self._headings and not self.seat(name) for name in players)

    def numbered(self, players: Sequence[NameColumns]) -> list[NameColumns]:
        partners = [name for name in players if self.seat(name) in (1, 2)]
        if len(partners) != 2:
            raise self._ambiguous([name[0] for name in players])
        return partners

    def seat(self, name: NameColumns) -> int | None:
        return self._headings.get(name[0], Heading("player")).seat

    def _players_found(self) -> list[NameColumns]:
        people: list[tuple[int | None, dict[Part, int]]] = []
        for column, heading in self._headings.items():
            if heading.kind == "player" and heading != TICKET_NAME:
                parts = next(
                    (p for seat, p in people if seat == heading.seat and heading.part not in p), None
                )
                if parts is None:
                    people.append((heading.seat, parts := {}))
                parts[heading.part] = column
        if not people and all(each.kind != "players" for each in self._headings.values()):
            return [(column,) for column, heading in self._headings.items() if heading == TICKET_NAME]
        return [_name_columns(parts) for _, parts in sorted(people, key=lambda person: person[0] or 0)]

    def _find(self, parameter: str, text: str) -> tuple[int, ...]:
        if not text.strip():
            return ()
        key = name_key(text)
        headed = [column for column, cell in enumerate(self._header.cells) if name_key(cell) == key]
        if len(headed) > 1:
            raise self._ambiguous(headed)
        # "$B" is column B even where another column is headed "B".
        lettered = text.strip().upper().removeprefix("$")
        if found := headed or [each for each in range(self._width) if letter(each) == lettered]:
            return tuple(found)
        if 0 < text.count(",") < MAX_NAME_COLUMNS:
            return tuple(column for part in text.split(",") for column in self._find(parameter, part))
        raise InvalidField(parameter, f'No column has the heading or letter "{without_contacts(text)}".')

    def _ambiguous(self, columns: Sequence[int]) -> InvalidField:
        listed = ", ".join(
            f'{letter(each)} ("{without_contacts(self._header.cell(each))}")' for each in columns
        )
        return InvalidField(
            f"row {self._header.number}", f"Columns {listed} could mean the same thing. Choose which to read."
        )


def _name_columns(parts: dict[Part, int]) -> NameColumns:
    if "whole" in parts and "last" not in parts:
        return (parts["whole"],)
    start = parts.get("first", parts.get("whole"))
    return tuple(column for column in (start, parts.get("last")) if column is not None)
