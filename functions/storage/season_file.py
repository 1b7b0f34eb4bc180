"""A season's export file."""

from dataclasses import dataclass

from core.export.season import SeasonArchive
from functions.storage.codec import FORMAT
from functions.storage.export_file import Heading


@dataclass(frozen=True)
class SeasonFile(SeasonArchive, Heading):
    @staticmethod
    def of(archive: SeasonArchive) -> "SeasonFile":
        return SeasonFile(FORMAT, archive.season, archive.nights)
