import pytest

from tests.core.notation import written

HAND = written(1, "7/7 6/6")
ORGANIZERS_ROUTES = [
    "PATCH ", "DELETE ", "POST /token", "POST /teams", "POST /teams/1/rulings", "POST /draw", "GET /tables",
    "POST /tables/1/token", "POST /rounds/1/start", "POST /rounds/1/pause", "POST /rounds/1/resume",
    "POST /rounds/1/extend", "POST /rounds/1/close", "POST /rounds/1/games/1/rulings",
]  # fmt: skip


@pytest.mark.parametrize("route", ORGANIZERS_ROUTES)
def test_only_the_organizer_and_the_admin_run_a_tournament(hall, organizer, tablet, route):
    def answer(token):
        return organizer.using(token).send(*route.split(" "))

    assert answer(None).refusal == (401, "invalid_token")
    assert answer(hall.tournament().token).refusal == (401, "invalid_token")
    assert answer(tablet.token).refusal == (403, "forbidden")
    assert answer(hall.admin.token).status in (200, 409, 422)


@pytest.mark.parametrize(("method", "body"), [("GET", None), ("POST", {"name": "Summer Open"})])
def test_only_the_admin_makes_and_lists_tournaments(hall, organizer, method, body):
    assert hall.anyone.send(method, "/v1/tournaments", body).refusal == (401, "invalid_token")
    assert hall.anyone.using(organizer.token).send(method, "/v1/tournaments", body).status in (401, 403)


@pytest.mark.parametrize(("path", "body"), [("/hands", HAND), ("/finish", None)])
def test_a_table_writes_only_to_its_own_games(hall, organizer, tablet, path, body):
    assert tablet.using(None).post(path, body).refusal == (401, "invalid_token")
    assert organizer.game(table=2).using(tablet.token).post(path, body).refusal == (403, "forbidden")
    assert hall.started().game().using(tablet.token).post(path, body).refusal == (401, "invalid_token")


@pytest.mark.parametrize(
    "path",
    [
        "",
        "/teams",
        "/teams/1",
        "/rounds",
        "/rounds/1",
        "/rounds/1/games/2",
        "/tables/2",
        "/standings",
        "/events",
    ],
)
def test_anyone_may_read_but_not_with_a_bad_token(organizer, tablet, path):
    read = organizer.public.get(path)
    assert (read.status, organizer.using(tablet.token).get(path).status) == (200, 200)
    assert organizer.public.get(path, headers={"If-None-Match": read.headers["ETag"]}).status == 304
    for mistyped in ("guess", "clé", tablet.token[:-1]):
        assert organizer.using(mistyped).get(path).refusal == (401, "invalid_token")
