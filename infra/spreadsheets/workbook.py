"""xlsx. openpyxl reads its XML through defusedxml, which refuses entities that expand."""

import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from core.refusals import Refusal, TooLarge, Unreadable
from core.roster_import.sheet import MAX_COLUMNS, MAX_ROWS, Row, Sheet

MAX_UNPACKED_MB = 12
MAX_SHEETS = 20
_LAST_ROW = 1_048_576


def sheets(content: bytes) -> list[Sheet]:
    """Those that are not hidden."""
    try:
        # zipfile never unpacks more than the size that an entry declares.
        if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > MAX_UNPACKED_MB * 2**20:
            raise TooLarge(
                f"The workbook unpacks to over {MAX_UNPACKED_MB} MB. Save the roster alone, as CSV."
            )
        # Its warnings can quote a cell, and would reach the log.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [Sheet(tuple(_rows(sheet)), sheet.title) for sheet in shown[:MAX_SHEETS]]
    except Refusal:
        raise
    except Exception:
        # A damaged file can fail in openpyxl in any way at all.
        raise Unreadable("The file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from None


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs declare a size that is too small.
    sheet.reset_dimensions()
    filled = 0
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
        if values and any(cells := tuple(map(_text, values[:MAX_COLUMNS]))):
            if (filled := filled + 1) > MAX_ROWS:
                raise TooLarge(f"A roster has at most {MAX_ROWS:,} rows.")
            yield Row(number, cells)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return f"{value:%B} {value.day}"
    return "" if value is None else unescape(str(value)).strip()
