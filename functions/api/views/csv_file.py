from collections.abc import Iterable, Sequence

from functions.api.replies import Reply
from infra.spreadsheets.writing import Cell, as_csv

CSV = "text/csv"


def csv_file(name: str, rows: Iterable[Sequence[Cell]]) -> Reply:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Reply(as_csv(rows), content_type=f"{CSV}; charset=utf-8", headers=headers)
