"""Telling one kind of file from another, by its content. Each library is imported only for its own kind."""

from core.notice import Notice
from core.refusals import Unreadable
from core.roster_import.sheet import Sheet

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_sheets(content: bytes, encoding: str | None = None) -> tuple[list[Sheet], tuple[Notice, ...]]:
    if content.startswith(_OLD_EXCEL):
        raise Unreadable("This is an old xls workbook, or has a password. Save it as plain xlsx or CSV.")
    if content.startswith(_ZIP):
        from infra.spreadsheets.workbook import sheets

        return sheets(content), ()
    from infra.spreadsheets.delimited import splittings
    from infra.spreadsheets.encodings import decode

    text, guess = decode(content, encoding)
    detail = f"The file is not in UTF-8, and is read as {guess}. If accents look wrong, change the encoding."
    return splittings(text), (Notice("encoding_guessed", detail),) if guess else ()
