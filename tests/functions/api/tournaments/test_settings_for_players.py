import pytest


def test_a_tournament_tells_and_asks_nothing_of_players_unless_it_is_set_to(hall):
    shown = hall.tournament().get("")
    assert set(shown["info"].values()) == {None}
    assert (shown["signup"], shown["table_results"], shown["hide_from_round"]) == (None, False, None)


def test_one_key_of_the_sign_up_changes_alone_and_null_closes_it(hall):
    organizer = hall.tournament(info={"place": "St Anne's hall"}, signup={"capacity": 40, "fee_cents": 2000})
    changed = organizer.patch("", {"info": {"prizes": "A ham"}, "signup": {"approve": True}}).ok()
    assert (changed["info"]["place"], changed["info"]["prizes"]) == ("St Anne's hall", "A ham")
    assert (changed["signup"]["capacity"], changed["signup"]["approve"]) == (40, True)
    assert organizer.patch("", {"name": "Renamed"}).ok()["signup"] == changed["signup"]
    assert organizer.patch("", {"signup": None}).ok()["signup"] is None


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "pay.example.org", "https://", "https://a.example/a b"]
)
def test_the_link_for_payment_must_be_a_web_address(hall, link):
    refused = hall.tournament().patch("", {"signup": {"payment_url": link}})
    assert (refused["code"], refused["errors"][0]["field"]) == ("invalid_request", "signup.payment_url")
