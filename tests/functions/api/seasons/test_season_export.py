import gzip
import json

import pytest

from tests.core.notation import written
from tests.support.hall import Organizer
from tests.support.league import League


@pytest.fixture
def league(hall):
    league = League.made(hall, 3)
    league.played({1: 300, 2: 200})
    return league


def imported(hall, file, **options):
    return hall.admin.post("/v1/seasons/import", file, **options)


def test_a_copy_of_a_season_plays_on_apart_from_the_original(hall, league):
    tonight = league.night([1, 3], stages=[{"draw": "random", "rounds": 1}])
    tonight.post("/draw").ok()
    tonight.post("/rounds/1/start").ok()
    tonight.game().post("/hands", written(1, "7/7 6/6")).ok()
    before, file = league.get().json, league.get("/export").ok().content
    first, again = (imported(hall, file, key="k") for _ in range(2))
    assert (first.status, again.status, again.json) == (201, 200, first.json)
    assert (first["standings"], first["members"]) == (before["standings"], before["members"])
    assert len(hall.admin.get("/v1/tournaments")["tournaments"]) == 4

    copy = League(hall, first)
    Organizer(hall, first["nights"][1]["id"], copy.token).post("/rounds/1/close", {"force": True}).ok()
    assert sum(copy.column("points").values()) == 500 + 70 + 60
    assert league.get().json == before


def test_a_night_that_is_exported_alone_and_imported_does_not_count_twice(hall, league):
    before = league.get().json
    file = Organizer(hall, before["nights"][0]["id"], league.token).get("/export").ok().content
    made = hall.admin.post("/v1/imports", file).ok()
    copy = Organizer(hall, made["id"], made["organizer_token"])
    copy.rule_result(1, 1, 10, 20)
    assert (made["season"], copy.get("/teams/1")["member"]) == (None, None)
    assert copy.using(league.token).get("/me").status == 401
    assert league.get().json == before


def test_the_wrong_kind_of_export_is_named(hall, league):
    assert "whole season" in hall.admin.post("/v1/imports", league.get("/export").content)["detail"]
    assert "one tournament" in imported(hall, hall.tournament().get("/export").content)["detail"]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file["nights"].clear(), "not those that its season lists"),
        (lambda file: file["season"]["members"].pop(0), "does not match the season's members"),
        (lambda file: file["season"]["members"][1].update(name="MEMBER 1"), "the same name"),
        (lambda file: file["season"]["members"][1].update(players=["A", "B", "C"]), "players"),
        (lambda file: file["season"].update(last_id=1), "above the last one given"),
        (lambda file: file["season"]["scoring"].update(by="places"), "scoring.places"),
        (lambda file: file["nights"][0]["games"].clear(), "cannot be imported"),
    ],
)
def test_a_file_whose_parts_disagree_is_refused_and_makes_nothing(hall, league, spoil, said):
    file = json.loads(gzip.decompress(league.get("/export").content))
    spoil(file)
    reply = imported(hall, file)
    assert (reply.status, said in reply["detail"]) == (422, True), reply["detail"]
    assert [len(hall.admin.get(f"/v1/{kind}")[kind]) for kind in ("seasons", "tournaments")] == [1, 1]
