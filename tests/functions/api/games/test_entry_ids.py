"""With an `entry_id`, a retry is known by that and not by its figures."""

import pytest

from tests.core.notation import written

FROM_A, FROM_B = (written(1, "7/8 5/5", entry_id=device) for device in "ab")


@pytest.fixture
def phone(hall):
    phone = hall.started().tablet()
    assert phone.post("/hands", FROM_A)["hands"][0]["entry_id"] == "a"
    return phone


def test_two_phones_that_agree_score_the_hand_once(phone):
    assert (phone.post("/hands", FROM_B).status, len(phone.get()["hands"])) == (200, 1)


def test_figures_since_mended_are_a_retry_from_their_own_phone_and_a_disagreement_from_another(phone):
    assert phone.put("/hands/1", written(1, "7/6 5/7", entry_id="c")).ok()["hands"][0]["entry_id"] == "a"
    assert phone.post("/hands", FROM_A).status == 200
    refused = phone.post("/hands", FROM_B)
    assert refused.refusal == (409, "hand_conflict")
    assert refused["game"]["hands"][0]["ns"]["tricks"] == [6]
    assert phone.post("/hands", written(1, "7/8 5/5")).status == 200


def test_a_removed_hand_is_not_brought_back_by_its_retry(phone):
    phone.delete("/hands/1").ok()
    assert phone.post("/hands", FROM_A).ok()["hands"] == []
    assert phone.post("/hands", FROM_B).status == 201


@pytest.mark.parametrize("changed", [written(1, "7/7 5/6", entry_id="a"), FROM_A | {"number": 2}])
def test_an_entry_sent_again_with_other_figures_or_another_number_is_refused(phone, changed):
    assert phone.post("/hands", changed).refusal == (409, "hand_conflict")


def test_an_entry_that_agreed_is_remembered_with_the_hand(phone):
    for _ in range(2):
        assert phone.post("/hands", FROM_B)["hands"][0]["agreed_entry_ids"] == ["b"]
    phone.put("/hands/1", written(1, "7/6 5/7")).ok()
    assert phone.post("/hands", FROM_B).status == 200


def test_a_held_entry_is_cleared_when_it_is_recorded_under_another_number(hall):
    phone = hall.started().tablet()
    hall.wait(1200)
    phone.post("/finish").ok()
    assert phone.post("/hands", FROM_A | {"number": 2})["held"]
    phone.delete("/finish").ok()
    assert phone.post("/hands", FROM_A).ok()["held"] == []
