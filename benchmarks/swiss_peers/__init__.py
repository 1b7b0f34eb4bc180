"""Other people's Swiss draws, each run in a child process that can be stopped.

A child reads `[{"id", "score", "met"}]`, best first, and prints its games and its best CPU time.
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from core.draw.field import Field
from core.draw.lineup import Pair

HERE = Path(__file__).parent
INSTALLED = HERE.parents[1] / ".tools" / "swiss-peers"
NPM_PEER, PYPI_PEER = "tournament-pairings@2.0.1", "swisspair==0.2.1"
SECONDS_ALLOWED = 5


@dataclass(frozen=True, slots=True)
class Drawn:
    seconds: float
    games: list[Pair]


@dataclass(frozen=True, slots=True)
class Peer:
    name: str
    # None where it cannot be run.
    command: list[str] | None

    def draw(self, field: Field, standing: list[tuple[int, int]]) -> Drawn | None:
        """None if it runs out of time."""
        assert self.command
        teams = [{"id": id, "score": score, "met": sorted(field.met[id])} for id, score in standing]
        try:
            printed = subprocess.check_output(
                self.command,
                input=json.dumps(teams).encode(),
                env=os.environ | {"PYTHONPATH": str(_python_folder())},
                cwd=INSTALLED,
                timeout=SECONDS_ALLOWED,
            )
        except subprocess.TimeoutExpired:
            return None
        answer = json.loads(printed)
        return Drawn(answer["seconds"], [(one, other) for one, other in answer["games"]])


def peers() -> list[Peer]:
    INSTALLED.mkdir(parents=True, exist_ok=True)
    return [Peer("tournament-pairings", _from_npm()), Peer("swisspair", _from_pypi())]


def _from_npm() -> list[str] | None:
    if not (shutil.which("node") and shutil.which("npm")):
        return None
    if not (INSTALLED / "node_modules" / "tournament-pairings").exists():
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(INSTALLED), NPM_PEER]
        subprocess.run(install, check=True)
    return ["node", "--input-type=module", "--eval", (HERE / "by_tournament_pairings.mjs").read_text()]


def _from_pypi() -> list[str]:
    if not (_python_folder() / "swisspair").exists():
        install = ["pip", "install", "--quiet", "--disable-pip-version-check", PYPI_PEER]
        subprocess.run([sys.executable, "-m", *install, "--target", str(_python_folder())], check=True)
    return [sys.executable, str(HERE / "by_swisspair.py")]


def _python_folder() -> Path:
    return INSTALLED / str(sys.implementation.cache_tag)
