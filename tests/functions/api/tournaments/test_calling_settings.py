"""The settings for calling games to tables, and for open play."""

import pytest

OPEN = {"draw": "open_play", "tables": 4, "seconds": 3600}
UNTIMED = OPEN | {"seconds": None}


@pytest.mark.parametrize(
    ("stage", "key", "words"),
    [
        (OPEN | {"tables": None}, "tables", "Say how many tables"),
        (UNTIMED, "seconds", "needs an end"),
        (OPEN | {"until": "2027-03-06T20:00:00Z"}, "until", "not both"),
        (UNTIMED | {"until": "2027-03-06T20:00:00"}, "until", "with its offset"),
        (UNTIMED | {"until": 1_800_000_000}, "until", "with its offset"),
        (UNTIMED | {"until": "9999-12-31T23:59:59Z"}, "until", "from 2000 to 2999"),
        (OPEN | {"rounds": 3}, "rounds", "as there is time for"),
        (OPEN | {"pools": 2}, "pools", "Pools are for"),
        (OPEN | {"buy_back": True}, "buy_back", "not an open play stage"),
        ({"draw": "swiss", "seconds": 1200}, "seconds", "under `rules`"),
        ({"draw": "swiss", "tables": 4, "max_losses": 2}, "max_losses", "for open play"),
        ({"draw": "random", "pair": "any"}, "pair", "for open play"),
        ({"draw": "random", "seat_seconds": 0}, "seat_seconds", "Say how many tables"),
        ({"draw": "random", "tables": 4, "buy_back_seconds": 60}, "buy_back_seconds", "with buy-backs"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_name(hall, stage, key, words):
    refused = hall.anyone.post("/v1/preview", {"teams": 8, "stages": [stage]})
    assert (refused.status, refused["errors"][0]["field"]) == (422, f"stages[0].{key}")
    assert words in refused["detail"]


def test_the_stages_as_they_are_shown_can_be_sent_back(hall):
    organizer = hall.tournament(stages=[UNTIMED | {"until": "2027-03-06T20:00:00-05:00"}, {"draw": "swiss"}])
    stages = organizer.get()["stages"]
    assert stages[0]["until"] == "2027-03-06T20:00:00-05:00"
    assert organizer.patch("", {"stages": stages}).ok()["stages"] == stages
