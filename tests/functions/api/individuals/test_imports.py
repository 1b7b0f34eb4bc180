import gzip
import json

import pytest

from tests.functions.api.individuals.night import leave, pair, play, started


@pytest.fixture
def file(hall):
    """Bob has left game 1, and round 2 is paired."""
    night = started(hall, people=9)
    play(night, 1, 1, 1)
    pair(night, 2, (1, 3, 5, 7), (2, 4, 6, 8), byes=[9]).ok()
    leave(night, 2).ok()
    content = night.get("/export").ok().content
    file = json.loads(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)
    hall.admin.post("/v1/imports", file).ok()
    return file


def match_to_come(file):
    return file["tournament"]["rounds"][1]["pairing"]["matches"][0]


def log(file):
    return file["games"][0]["log"]


@pytest.mark.parametrize(
    ("part", "change", "said"),
    [
        (match_to_come, {"ns_partner": None}, "wrong number of partners"),
        (match_to_come, {"ns_partner": 1}, "twice"),
        (match_to_come, {"ew_partner": 8}, "twice"),
        (match_to_come, {"ns_partner": 99}, "not in the roster"),
        (match_to_come, {"ns_partner": 0}, "ns_partner"),
        (lambda file: log(file)["match"], {"ew_partner": 9}, "not in that round's pairing"),
        (lambda file: log(file)["entries"][-1]["action"]["terms"], {"excused": 2}, "wrong partners"),
        (lambda file: log(file)["entries"][-1]["action"]["terms"], {"excused": 3}, "wrong partners"),
        (lambda file: file["tournament"]["settings"], {"entry": "team"}, "wrong number of partners"),
        (lambda file: file["tournament"]["settings"]["stages"][0], {"draw": "swiss"}, "stay together"),
    ],
)
def test_a_file_whose_partners_contradict_is_refused(hall, file, part, change, said):
    part(file).update(change)
    refused = hall.admin.post("/v1/imports", file)
    assert (refused.status, said in refused["detail"]) == (422, True), refused["detail"]
