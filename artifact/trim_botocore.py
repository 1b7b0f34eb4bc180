"""Leaves botocore knowing only the services named: trim_botocore.py ARTIFACT SERVICE...

Before it makes a client, botocore looks in the folder of every service and reads all of their endpoints.
"""

import json
import shutil
import sys
from pathlib import Path


def trim(data: Path, services: list[str]) -> None:
    for folder in data.iterdir():
        if folder.is_dir() and folder.name not in services:
            shutil.rmtree(folder)
    file = data / "endpoints.json"
    endpoints = json.loads(file.read_bytes())
    for partition in endpoints["partitions"]:
        partition["services"] = {
            name: each for name, each in partition["services"].items() if name in services
        }
    file.write_text(json.dumps(endpoints), encoding="utf-8")


if __name__ == "__main__":
    trim(Path(sys.argv[1], "botocore", "data"), sys.argv[2:])
