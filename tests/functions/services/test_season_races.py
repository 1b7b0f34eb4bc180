"""A season's writes, with another request or a mishap at each of their calls to the store."""

from infra.failures import Unavailable
from tests.support.hall import ADMIN_KEY, Client
from tests.support.interleaving import crash_after, mishaps, races, races_both_ways
from tests.support.league import League


def two_nights(hall):
    """The second, with the season's token."""
    league = League.made(hall, 3)
    league.played({1: 300, 2: 200})
    night = league.night([1])
    night.token = league.token
    return night


def season(night):
    return Client(night.api, f"/v1/seasons/{night.token.partition('.')[0]}", night.token)


def admin(night):
    return Client(night.api, "/v1", ADMIN_KEY)


def starts(key):
    return lambda night: season(night).post("/nights", {"name": "Week 3", "members": [1, 2]}, key=key)


def walks_in(name):
    return lambda night: night.post("/teams", {"teams": [{"name": name}]})


def names(night):
    return [member["name"] for member in season(night).get()["members"]]


def land_and_fail(write, changes):
    write(changes)
    raise Unavailable("The answer was lost.")


def test_a_night_sent_twice_at_once_is_one_night():
    for night, one, other in races(two_nights, starts("k"), starts("k")):
        assert (sorted([one.status, other.status]), one["id"]) == ([200, 201], other["id"])
        assert len(season(night).get()["nights"]) == len(admin(night).get("/tournaments")["tournaments"]) == 3


def test_a_write_whose_answer_is_lost_is_done_once():
    for night, reply in mishaps(two_nights, starts(None), land_and_fail, only="write"):
        assert (reply.status, len(season(night).get()["nights"])) == (201, 3)
    for night, reply in mishaps(two_nights, walks_in("Eve"), land_and_fail, only="write"):
        assert (reply.status, names(night)[3:]) == (201, ["Eve"])
    for night, reply in mishaps(two_nights, lambda n: season(n).post("/token"), land_and_fail, only="write"):
        assert night.using(reply["organizer_token"]).get("/me").status == 200


def test_a_walk_in_who_is_also_being_added_as_a_member_is_one_member():
    def adds(night):
        return season(night).post("/members", {"members": [{"name": "Eve"}]})

    for night, walked_in, _ in races_both_ways(two_nights, walks_in("Eve"), adds):
        assert (walked_in["teams"][0]["member"], names(night)[3:]) == (4, ["Eve"])


def test_no_night_is_left_with_a_deleted_member():
    for night, walked_in, _ in races_both_ways(
        two_nights, walks_in("Member 3"), lambda night: season(night).delete("/members/3")
    ):
        assert walked_in["teams"][0]["member"] in [each["id"] for each in season(night).get()["members"]]


def test_no_night_is_left_in_a_deleted_season():
    for night, _, deleted in races_both_ways(two_nights, starts("k"), lambda night: season(night).delete()):
        assert (deleted.status, season(night).get().status) == (200, 404)
        assert {each["season"] for each in admin(night).get("/tournaments")["tournaments"]} == {None}


def test_the_table_can_be_read_while_a_night_is_deleted():
    for _, read, _ in races(two_nights, lambda night: season(night).get(), lambda night: night.delete()):
        assert len(read["nights"]) == len(read["standings"][0]["nights"]) in (1, 2)


def test_a_deletion_that_is_cut_short_can_be_sent_again():
    for night, _ in mishaps(two_nights, lambda night: season(night).delete(), crash_after, only="write"):
        assert season(night).delete().status in (200, 404)
        assert {each["season"] for each in admin(night).get("/tournaments")["tournaments"]} == {None}


def test_an_import_that_is_cut_short_makes_all_or_nothing_and_leaves_no_listing():
    def copies(night):
        return admin(night).post("/seasons/import", season(night).get("/export").content)

    made = set()
    for night, _ in mishaps(two_nights, copies, crash_after, only="write"):
        counts = tuple(len(admin(night).get(f"/{kind}")[kind]) for kind in ("seasons", "tournaments"))
        made.add(counts)
        night.hall.settle()
        night.hall.wait(20 * 60)
        night.hall.settle()
        assert len(night.hall.store.query("tournaments")) == counts[1]
    assert made == {(1, 2), (2, 4)}
