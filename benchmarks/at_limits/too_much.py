"""One step past each limit."""

import gzip

from benchmarks.at_limits import largest
from benchmarks.at_limits.measured_hall import MeasuredHall
from core import limits
from functions.api.incoming import MAX_BODY_BYTES
from functions.storage.export_file import MAX_UNPACKED_BYTES
from tests.support.hall import Organizer, Reply


def past_each_limit(hall: MeasuredHall, longest: Organizer) -> None:
    """`longest` has a game with 100 hands and a full log at table 1, and one of 350 KB at table 2."""

    def refused(what: str, reply: Reply, naming: str) -> None:
        hall.peaks.refusal = max(hall.peaks.refusal, (hall.seconds, what))
        if reply.status in (413, 422) and naming in reply.content.decode():
            hall.peaks.refused += 1
        else:
            hall.peaks.not_refused.append(f"{what} gave {reply.status}")

    def fix() -> largest.Json:
        return largest.hand(1) | {"reason": largest.reason()}

    full = hall.tournament(limits.MAX_TEAMS, stages=[{"draw": "random", "rounds": 10}])
    refused("team 2,049", full.post("/teams", {"teams": [{"name": "One more"}]}), "2,048")
    refused("10,240 games", full.post("/draw"), "10,000")
    refused("65 rounds", full.patch("", {"stages": [{"draw": "random", "rounds": 65}]}), "64")
    refused("an 81-character name", full.patch("/teams/1", {"name": largest.name(81)}), "80")
    ruling = {"kind": "withdraw", "reason": largest.name(limits.MAX_REASON + 1)}
    refused("a 501-character reason", full.post("/teams/1/rulings", ruling), "500")
    refused("hand 101", longest.game().post("/hands", largest.hand(101)), "100 hands")
    refused("log entry 501", longest.game().put("/hands/1", fix()), "500 entries")
    refused("a game over 350 KB", longest.game(table=2).put("/hands/1", fix()), "350 KB")
    refused("a request over 1 MB", full.post("/teams", b" " * (MAX_BODY_BYTES + 1)), "1 MB")
    imports = hall.admin.at("/v1/imports")
    refused("an import over 4 MB", imports.post("", b" " * (limits.MAX_IMPORT_BYTES + 1)), "4 MB")
    swollen = gzip.compress(b" " * (MAX_UNPACKED_BYTES + 1), compresslevel=1)
    refused("an import that unpacks past 64 MB", imports.post("", swollen), "unpacks")
