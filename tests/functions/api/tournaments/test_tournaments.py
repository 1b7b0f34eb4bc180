import pytest

from tests.core.notation import written


def test_a_tournament_with_no_settings_runs_on_the_base_rules(hall):
    made = hall.admin.post("/v1/tournaments", {"name": "Spring Open"})
    shown = hall.anyone.get(f"/v1/tournaments/{made['id']}")
    assert (made.status, shown["status"], shown["current_round"]) == (201, "registering", None)
    assert (shown["rules"]["target"], shown["rules"]["seconds"], shown["standings"]["win_bonus"]) == (
        350,
        1200,
        50,
    )
    assert [(stage["draw"], stage["rounds"]) for stage in shown["stages"]] == [("random", 5)]
    assert made["organizer_token"].encode() not in shown.content


def test_the_settings_shown_can_be_sent_back(hall):
    shown = hall.tournament(rules={"target": None, "seconds": 600}).get()
    settings = {key: shown[key] for key in ("rules", "standings", "stages")}
    assert hall.tournament(**settings).get().json.items() >= settings.items()


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"rules": {"targit": 500}}, "rules.targit"),
        ({"rules": {"target": "500"}}, "rules.target"),
        ({"rules": {"seconds": 0}}, "rules.seconds"),
        ({"rules": {"seconds": 86_401}}, "rules.seconds"),
        ({"standings": {"win_bonus": True}}, "standings.win_bonus"),
        ({"stages": [{"draw": "random", "rounds": 65}]}, "stages[0].rounds"),
        ({"stages": []}, "stages"),
        ({"preset": "moon"}, "preset"),
        ({"name": " "}, "name"),
    ],
)
def test_a_faulty_setting_is_refused_by_name(hall, given, field):
    refused = hall.admin.post("/v1/tournaments", {"name": "Spring Open"} | given)
    assert refused.refusal == (422, "invalid_request")
    assert [error["field"] for error in refused["errors"]] == [field]
    assert hall.admin.get("/v1/tournaments")["tournaments"] == []


def test_following_next_lists_every_tournament_once(hall):
    made = [hall.tournament(teams=0).id for _ in range(101)]
    pages = [hall.admin.get("/v1/tournaments")]
    while pages[-1]["next"]:
        pages.append(hall.admin.get(f"/v1/tournaments?after={pages[-1]['next']}"))
    assert sorted(each["id"] for page in pages for each in page["tournaments"]) == sorted(made)


def test_a_patch_overlays_the_settings_for_rounds_not_yet_started(hall):
    organizer = hall.started(rules={"seconds": 600})
    patched = organizer.patch("", {"name": "Summer Open", "rules": {"target": 70}})
    assert (patched["name"], patched["rules"]["target"], patched["rules"]["seconds"]) == (
        "Summer Open",
        70,
        600,
    )
    assert [round["rules"]["target"] for round in organizer.get("/rounds")["rounds"]] == [350, 70, 70, 70, 70]
    assert organizer.tablet().post("/hands", written(1, "7/7 6/6"))["status"] == "playing"


def test_a_deleted_tournament_is_gone(hall, organizer):
    other = hall.tournament()
    deleted = organizer.delete()
    assert (deleted.status, deleted.json) == (200, {})
    for path in ("", "/standings", "/rounds/1/games/1", "/events"):
        assert organizer.public.get(path).refusal == (404, "not_found")
    assert [each["id"] for each in hall.admin.get("/v1/tournaments")["tournaments"]] == [other.id]


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_new_organizer_token_stops_the_old_one_and_no_other(hall, organizer, tablet, by_admin):
    caller = organizer.using(hall.admin.token) if by_admin else organizer
    token = caller.post("/token").ok()["organizer_token"]
    assert organizer.get().refusal == (401, "invalid_token")
    assert organizer.using(token).post("/rounds/1/pause").status == 200
    assert tablet.post("/hands", written(1, "7/7 6/6")).status == 201
