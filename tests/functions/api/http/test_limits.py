import pytest

from tests.core.notation import sheet


@pytest.mark.parametrize(("length", "status"), [(80, 201), (81, 422)])
def test_a_name_has_80_characters(hall, length, status):
    assert hall.tournament().post("/teams", {"teams": [{"name": "🂡" * length}]}).status == status


@pytest.mark.parametrize(("length", "status"), [(500, 201), (501, 422)])
def test_a_reason_has_500_characters(organizer, length, status):
    assert organizer.post("/teams/1/rulings", {"kind": "disqualify", "reason": "é" * length}).status == status


@pytest.mark.parametrize(("size", "answer"), [(2**20, (200, None)), (2**20 + 1, (413, "too_large"))])
def test_a_request_has_1_mb(hall, size, answer):
    assert hall.anyone.post("/v1/score", b'{"hands": []}'.ljust(size)).refusal == answer


def test_a_tournament_has_2048_teams(hall):
    organizer = hall.tournament(2048)
    refused = organizer.post("/teams", {"teams": [{"name": "One More"}]})
    assert (refused.status, "2,048" in refused["detail"]) == (422, True)
    assert len(organizer.standings()) == 2048


def test_a_tournament_has_10000_games(hall):
    refused = hall.tournament(314, stages=[{"draw": "random", "rounds": 64}]).post("/draw")
    assert (refused.status, "10,000" in refused["detail"]) == (422, True)


def test_a_game_has_100_hands_and_can_still_be_ended(hall):
    game = hall.started(rules={"target": None}).game()
    assert [game.post("/hands", hand).status for hand in sheet(*["7/7 6/6"] * 101)] == [201] * 100 + [422]
    assert game.post("/finish")["ns"]["score"] == 7000
