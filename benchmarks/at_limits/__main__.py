"""Plays every scene on one store under the cap, and prints the peaks as JSON."""

import json
import resource
import sys
from dataclasses import asdict
from pathlib import Path

from benchmarks.at_limits import scenes
from benchmarks.at_limits.measured_hall import Venue
from benchmarks.at_limits.too_much import past_each_limit


def main(store: str, export: Path, cap: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    venue = Venue(str(export.with_name(f"{store}.sqlite")), on_dynamo=store == "DynamoDB")
    plays = {
        "10,000 games": lambda: scenes.ten_thousand_games(venue, export.read_bytes()),
        "the largest rules": lambda: scenes.the_largest_rules(venue),
        "64 rounds": lambda: scenes.sixty_four_rounds(venue),
        "Swiss": lambda: scenes.swiss(venue),
        "double elimination": lambda: scenes.double_elimination(venue),
        "the longest game": lambda: past_each_limit(venue, scenes.the_longest_game(venue)),
    }
    for scene, play in plays.items():
        venue.scene = scene
        venue.start_cold()
        play()
    print(json.dumps(asdict(venue.peaks)))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
