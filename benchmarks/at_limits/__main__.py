"""Plays every scene on one store under the cap, and prints the peaks as JSON."""

import json
import resource
import sys
from dataclasses import asdict
from pathlib import Path

from benchmarks.at_limits import scenes
from benchmarks.at_limits.measured_hall import MeasuredHall
from benchmarks.at_limits.too_much import past_each_limit


def main(store: str, export: Path, cap: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    hall = MeasuredHall(str(export.with_name(f"{store}.sqlite")), on_dynamo=store == "DynamoDB")
    plays = {
        "10,000 games": lambda: scenes.ten_thousand_games(hall, export.read_bytes()),
        "the largest rules": lambda: scenes.the_largest_rules(hall),
        "64 rounds": lambda: scenes.sixty_four_rounds(hall),
        "Swiss": lambda: scenes.swiss(hall),
        "double elimination": lambda: scenes.double_elimination(hall),
        "the longest game": lambda: past_each_limit(hall, scenes.the_longest_game(hall)),
    }
    for scene, play in plays.items():
        hall.scene = scene
        hall.start_cold()
        play()
    print(json.dumps(asdict(hall.peaks)))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
