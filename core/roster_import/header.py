"""Finding the sheet to read, and its row of headings."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.notice import Notice
from core.refusals import InvalidField
from core.roster_import.choices import Choices
from core.roster_import.contacts import without_contacts
from core.roster_import.headings import is_only_a_heading, meaning
from core.roster_import.names import joined_in
from core.roster_import.sheet import Row, Sheet
from core.tournament.roster import name_key

ROWS_SEARCHED = 30
NO_HEADER = Row(0, ())


@dataclass(frozen=True, slots=True)
class Header:
    sheet: Sheet
    row: Row
    warnings: tuple[Notice, ...]
    # The row was not named by the caller, and might as well be a team.
    is_doubtful: bool = False


def find_header(sheets: Sequence[Sheet], choices: Choices) -> Header:
    """Its row is `NO_HEADER` if the caller says that there is none, or if none is found."""
    sheets = _sheets_to_search(sheets, choices)
    named = {name_key(part) for text in choices.columns.values() for part in (text, *text.split(","))} - {""}
    found = [
        (score, sheet, row)
        for sheet in sheets
        for row in (sheet.rows if choices.header_row else sheet.rows[:ROWS_SEARCHED])
        if choices.header_row in (None, row.number) and (score := _score(row, named, choices))
    ]
    if not found:
        widest = max(sheets, key=lambda sheet: len(sheet.rows[0].cells))
        return Header(widest, NO_HEADER, _unused(widest, sheets))
    _, sheet, row = max(found, key=lambda each: (each[0], len(each[2].cells) if each[1].separator else 0))
    warnings = _unused(sheet, [other for _, other, _ in found])
    if choices.header_row is None and not choices.columns and _may_be_a_team(row, sheet, choices):
        detail = choices.words(
            "Row {row} is read as headings, but may be a team. Check the row of headings.", row=row.number
        )
        return Header(sheet, row, (*warnings, Notice("header_guessed", detail)), is_doubtful=True)
    return Header(sheet, row, warnings)


def _sheets_to_search(sheets: Sequence[Sheet], choices: Choices) -> list[Sheet]:
    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise InvalidField("body", "The file is empty.")
    if choices.sheet is None:
        return filled
    if named := [sheet for sheet in filled if name_key(sheet.name or "") == name_key(choices.sheet)]:
        return named
    raise InvalidField("sheet", "The file has no sheet of that name with anything in it.")


def _score(row: Row, named: set[str], choices: Choices) -> int:
    known = sum(meaning(cell) is not None or name_key(cell) in named for cell in row.cells if cell)
    return known + (choices.header_row is not None)


def _unused(read: Sheet, sheets: Sequence[Sheet]) -> tuple[Notice, ...]:
    others = sorted({without_contacts(other.name or "") for other in sheets if other.name != read.name})
    detail = f"Only one sheet is read. To read another, choose it: {', '.join(others)}."
    return (Notice("sheets_unused", detail),) if others else ()


def _may_be_a_team(row: Row, sheet: Sheet, choices: Choices) -> bool:
    """As "Players, Ann, Bob" or "The A Team" may, with nothing else to show that it heads the rest."""
    known = [(column, heading) for column, cell in enumerate(row.cells) if (heading := meaning(cell))]
    if len(known) > 1 or any(map(is_only_a_heading, row.cells)):
        return False
    column, heading = known[0]
    if choices.is_individual:
        return heading.kind not in ("player", "players")
    if heading.kind == "team":
        return True
    below = [each.cell(column) for each in sheet.rows if each.number > row.number]
    heads_pairs = sum(len(joined_in(cell)) == 2 for cell in below) * 2 > len(below)
    stands_alone = sum(map(bool, row.cells)) == 1
    return not (choices.pair_singles or (heads_pairs and stands_alone))
