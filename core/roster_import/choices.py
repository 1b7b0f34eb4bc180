from dataclasses import dataclass, field

from core.pairing import Entry
from core.phrases import WORDS, Words


@dataclass(frozen=True, slots=True)
class Choices:
    """What the caller says of a file, in place of what would be worked out."""

    # By the name of the parameter, such as "team_column": a heading, a letter, or nothing for no column.
    columns: dict[str, str] = field(default_factory=dict)
    header_row: int | None = None
    sheet: str | None = None
    pair_singles: bool = False
    skip_rows: frozenset[int] = frozenset()
    # That of the tournament which the file is for.
    entry: Entry = "team"
    # A season has no place for contacts and payments.
    keeps_particulars: bool = True

    @property
    def is_individual(self) -> bool:
        return self.entry == "individual"

    @property
    def words(self) -> Words:
        return WORDS[self.entry]
