"""Reading a roster from a CSV or xlsx file."""

from dataclasses import dataclass, replace

from core.pairing import Entry
from core.refusals import InvalidField, Refusal
from core.roster_import.choices import Choices
from core.roster_import.header import find_header
from core.roster_import.layout import Layout, chosen_columns, lay_out
from core.roster_import.outline import Outline, outline
from core.roster_import.partners import Applicants, applicants
from infra.spreadsheets.reading import read_sheets


@dataclass(frozen=True, slots=True)
class RosterFile:
    content: bytes
    choices: Choices
    encoding: str | None


@dataclass(frozen=True, slots=True)
class Reading:
    layout: Layout
    outline: Outline
    applicants: Applicants


def read_roster(file: RosterFile, entry: Entry, *, keeps_particulars: bool) -> Reading:
    """A refusal carries the file's outline, so that the caller can choose another way to read it."""
    if entry == "individual" and file.choices.pair_singles:
        raise InvalidField("pair_singles", "People enter alone here, and the draw gives them partners.")
    file = replace(file, choices=replace(file.choices, entry=entry, keeps_particulars=keeps_particulars))
    sheets, guesses = read_sheets(file.content, file.encoding)
    header, read_as = find_header(sheets, file.choices), {}
    try:
        read_as = chosen_columns(header, file.choices)
        layout = lay_out(header, file.choices)
        read_as |= layout.parameters
        listed = applicants(layout, file.choices.skip_rows)
    except Refusal as refusal:
        refusal.facts["outline"] = outline(sheets, header, read_as)
        raise
    listed = replace(listed, warnings=guesses + listed.warnings)
    return Reading(layout, outline(sheets, header, read_as), listed)
