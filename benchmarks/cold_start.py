"""The built artifact, from the start of its process to the first hand answered."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.cold.first_hand import Start, first_hand
from benchmarks.row import Row

CHECKOUT = Path(__file__).parent.parent
# Where artifact/Makefile keeps the packages between builds: precompiled, and with all of botocore.
PACKAGES = CHECKOUT / ".aws-sam/packages"
STARTS = 15


def measure() -> Iterator[Row]:
    python = subprocess.check_output([CHECKOUT / "artifact/find-python"], text=True).strip()
    with TemporaryDirectory() as folder, first_hand() as hand:
        artifact, stock = Path(folder, "artifact"), Path(folder, "floor")
        _build(python, artifact)
        _build_floor(python, stock)
        # It sees only the standard library and the artifact, and can keep nothing that it compiles.
        bare = [python, "-I", "-S", "-B"]
        pairs = []
        for _ in range(STARTS):
            ours = hand.answered_by(bare, artifact, "functions.api.handler")
            floor = hand.answered_by(bare, stock, "floor", CALLS_TO_MAKE=json.dumps(ours.calls))
            if _operations(floor) != _operations(ours) or "PutItem" not in _operations(ours):
                raise RuntimeError(f"We called {_operations(ours)}, and the floor {_operations(floor)}.")
            pairs.append((ours.seconds * 1000, floor.seconds * 1000))
    ours_ms, floor_ms = map(median, zip(*pairs, strict=True))
    yield Row.at_most(
        1.15, "Cold start to the first hand, beside a one-route function", ours_ms, floor_ms, "ms"
    )


def _build(python: str, folder: Path) -> None:
    """As `sam build` does."""
    folder.mkdir()
    make = ["make", "-s", "-f", "artifact/Makefile", "build-ApiFunction", f"ARTIFACTS_DIR={folder}"]
    subprocess.run([*make, f"PYTHON={python}"], cwd=CHECKOUT, check=True)


def _build_floor(python: str, folder: Path) -> None:
    folder.mkdir()
    for package in PACKAGES.iterdir():
        if package.name != "__pycache__":
            (folder / package.name).symlink_to(package)
    shutil.copytree(PACKAGES / "__pycache__", folder / "__pycache__")
    floor = shutil.copy(CHECKOUT / "benchmarks/cold/floor.py", folder)
    subprocess.run([python, "-m", "py_compile", floor], check=True)


def _operations(start: Start) -> list[str]:
    return [operation for operation, _ in start.calls]
