"""The whole product at each of the API's limits, on both stores, under a cap on memory."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.at_limits.full_export import full_export
from benchmarks.at_limits.measured_hall import Peaks
from benchmarks.row import Row
from core.limits import MAX_IMPORT_BYTES

STORES = ("SQLite", "DynamoDB")
CAP_MB = 512


def measure() -> Iterator[Row]:
    content = full_export()
    assert len(content) > 0.9 * MAX_IMPORT_BYTES, len(content)
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        export = Path(folder, "export.json.gz")
        export.write_bytes(content)
        for store, peaks in zip(STORES, pool.map(partial(_play, export), STORES), strict=True):
            yield from _rows(f"At the limits on {store}", peaks)


def _play(export: Path, store: str) -> Peaks | None:
    command = [sys.executable, "-m", "benchmarks.at_limits", store, str(export), str(CAP_MB * 2**20)]
    child = subprocess.run(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1])
    return None if child.returncode else Peaks(**json.loads(child.stdout))


def _rows(where: str, peaks: Peaks | None) -> Iterator[Row]:
    outcome = "every request answered" if peaks else "failed: see the error above"
    yield Row(f"{where}: memory", outcome, f"within {CAP_MB} MB of data", peaks is not None)
    if peaks is None:
        return
    size, name = peaks.item
    yield Row(f"{where}: largest item", f"{size / 1e3:.0f} KB ({name})", "under 400 KB", size < 400e3)
    size, name = peaks.reply
    yield Row(f"{where}: largest reply", f"{size / 1e6:.2f} MB ({name})", "under 6 MB", size < 6e6)
    seconds, name = peaks.request
    yield Row(f"{where}: slowest request", f"{seconds:.1f} s ({name})", "under 5 s", seconds < 5)
    seconds, name = peaks.refusal
    count = f"{peaks.refused} of {peaks.refused + len(peaks.not_refused)} refused"
    measured = "; ".join([count, *peaks.not_refused, f"the slowest in {seconds:.2f} s ({name})"])
    yield Row(f"{where}: one step past", measured, "all, within 1 s", seconds < 1 and not peaks.not_refused)
