"""Runs the benchmarks named, or all of them, and prints each figure beside its target."""

import os
import platform
import sys
from importlib import import_module

# Each is a module with `measure()`, which yields rows.
BENCHMARKS = (
    "cold_start",
    "warm",
    "relay",
    "draws",
    "partners",
    "day_length",
    "calls",
    "rush",
    "push",
    "stalls",
    "limits",
    "page_load",
    "cost",
    "capacity",
)


def main(names: list[str]) -> None:
    if unknown := sorted(set(names) - set(BENCHMARKS)):
        sys.exit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(BENCHMARKS)}.")
    os.environ.update(
        AWS_ACCESS_KEY_ID="testing", AWS_SECRET_ACCESS_KEY="testing", AWS_EC2_METADATA_DISABLED="true"
    )
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for name in names or BENCHMARKS:
        for row in import_module(f"benchmarks.{name}").measure():
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
