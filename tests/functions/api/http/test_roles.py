from collections import defaultdict

import pytest

from core.actor import Actor, Stamp
from core.game.terms import PaperResult
from core.refusals import Forbidden
from core.tournament.game_rulings import rule_on_game
from tests.core.notation import written
from tests.support.league import League

HAND = written(1, "7/7 6/6")

T = "/v1/tournaments/{tournament}"
R = T + "/rounds/{round}"
G = R + "/games/{table}"
S = "/v1/seasons/{season}"

# Each route, under the least of the callers who may use it. The admin may use them all.
WHO_MAY = {
    "admin": [
        "POST /v1/tournaments", "GET /v1/tournaments", "POST /v1/imports", "PUT /v1/network",
        "GET /v1/backups", "PUT /v1/backups/second", "GET /v1/backups/download",
        "POST /v1/seasons", "GET /v1/seasons", "POST /v1/seasons/import",
    ],
    "organizer": [
        f"PATCH {T}", f"DELETE {T}", f"POST {T}/token", f"POST {T}/repair", f"POST {T}/draw",
        f"POST {T}/teams/{{team}}/rulings", f"POST {T}/cut/lots",
        f"GET {T}/tables", f"POST {T}/tables/{{table}}/token",
        f"PUT {R}/games",
        f"PUT {G}/place", f"PATCH {T}/tables/{{table}}", f"POST {T}/queue/stop", f"POST {T}/queue/resume",
        f"POST {R}/start", f"POST {R}/pause", f"POST {R}/resume", f"POST {R}/extend", f"POST {R}/close",
        f"POST {T}/reveal",
        f"POST {T}/finish", f"DELETE {T}/teams/{{team}}", f"DELETE {T}/teams/{{team}}/rulings/{{ruling}}",
        f"DELETE {G}/rulings/{{ruling}}", f"GET {T}/rulings",
        f"GET {T}/export", f"DELETE {G}/held", f"GET {T}/network", f"PUT {T}/network/cards",
        f"POST {T}/staff", f"GET {T}/staff", f"DELETE {T}/staff/{{volunteer}}",
        f"POST {T}/webhooks", f"GET {T}/webhooks", f"DELETE {T}/webhooks/{{webhook}}",
        f"GET {T}/webhooks/{{webhook}}/deliveries", f"POST {T}/webhooks/{{webhook}}/test",
        f"PATCH {S}", f"DELETE {S}", f"POST {S}/token", f"GET {S}/export", f"POST {S}/members",
        f"PATCH {S}/members/{{member}}", f"DELETE {S}/members/{{member}}", f"POST {S}/nights",
        f"PATCH {S}/nights/{{night}}", f"POST {T}/signups/pairs", f"POST {T}/signups/token",
        f"DELETE {T}/check-in",
    ],
    "scorer": [
        f"PATCH {T}/teams/{{team}}", f"POST {G}/held", f"POST {G}/rulings", f"GET {G}/log",
        f"DELETE {G}/call", f"GET {T}/log", f"POST {T}/teams", f"POST {T}/qr",
        f"GET {T}/signups",
    ],
    "form": [f"POST {T}/signups"],
    "entrant": [f"{method} {T}/signups/{{signup}}" for method in ("GET", "PATCH", "DELETE")],
    "monitor": [f"POST {G}/rulings", f"GET {G}/log", f"DELETE {G}/call", f"GET {T}/log"],
    "table": [
        f"PUT {G}/bids", f"POST {G}/hands", f"PUT {G}/hands/{{hand}}", f"DELETE {G}/hands/{{hand}}",
        f"POST {G}/call", f"DELETE {G}/call",
        f"POST {G}/confirm", f"POST {G}/finish", f"DELETE {G}/finish",
    ],
    "anyone": [
        f"GET {T}", f"GET {T}/teams", f"GET {T}/teams/{{team}}", f"GET {T}/rounds", f"GET {R}", f"GET {G}",
        f"GET {T}/tables/{{table}}", f"GET {T}/standings", f"GET {T}/bracket", f"GET {T}/events",
        f"GET {T}/me", "POST /v1/score", "GET /v1/openapi.json", "GET /health",
        "GET /v1/presets", f"GET {T}/rules", f"GET {T}/scoreboard", f"GET {T}/cut", "POST /v1/preview",
        f"GET {T}/queue", f"GET {S}", f"GET {S}/standings", f"GET {S}/me", f"GET {S}/scoreboard",
        f"GET {T}/form",
    ],
}  # fmt: skip
ALSO_MAY = {
    "admin": ["admin"],
    "organizer": ["organizer", "admin"],
    "scorer": ["scorer", "organizer", "admin"],
    "monitor": ["monitor", "organizer", "admin"],
    "table": ["table", "scorer", "organizer", "admin"],
    "form": ["form", "scorer", "organizer", "admin"],
    "entrant": ["entrant", "scorer", "organizer", "admin"],
    "anyone": [
        "anyone", "form", "other entrant", "entrant", "other table", "table", "monitor", "scorer",
        "organizer", "admin",
    ],
}  # fmt: skip
ROUTES = sorted({route for routes in WHO_MAY.values() for route in routes})


def test_no_route_is_left_out_of_these_tests(hall):
    paths = hall.anyone.get("/v1/openapi.json")["paths"]
    assert sorted(f"{method.upper()} {path}" for path in paths for method in paths[path]) == ROUTES


@pytest.mark.parametrize("route", [route for route in ROUTES if S in route])
def test_a_seasons_routes_admit_its_own_token_and_no_nights(hall, route):
    method, template = route.split()
    league = League.made(hall, 4)
    night, is_public = league.night(), route in WHO_MAY["anyone"]
    path = template.format(season=league.id, night=night.id, member=1)

    def status(token):
        return hall.anyone.using(token).send(method, path).status

    for token in ("a-guess", night.token, League.made(hall, 0).token):
        assert status(token) == 401
    assert status(None) == (200 if is_public else 401)
    assert {status(league.token), status(hall.admin.token)} <= {200, 404, 409, 422}


@pytest.mark.parametrize("route", [route for route in ROUTES if S not in route])
def test_each_route_admits_its_roles_and_no_others(hall, organizer, route):
    method, template = route.split()
    path = template.format_map(defaultdict(lambda: 1, tournament=organizer.id))
    door = organizer.get("/signups").json
    tokens = {
        "anyone": None,
        "form": door["form_token"],
        "entrant": door["signups"][0]["token"],
        "other entrant": door["signups"][1]["token"],
        "other table": organizer.tablet(table=2).token,
        "table": organizer.tablet().token,
        **{
            role: organizer.post("/staff", {"name": role, "role": role})["token"]
            for role in ("monitor", "scorer")
        },
        "organizer": organizer.token,
        "admin": hall.admin.token,
    }
    admitted = {caller for least, routes in WHO_MAY.items() if route in routes for caller in ALSO_MAY[least]}

    def answer(token):
        return hall.anyone.using(token).send(method, path)

    assert answer("a-guess").refusal == (401, "invalid_token")
    if template.startswith(T):
        stranger = hall.started()
        for token in (stranger.token, stranger.tablet().token):
            assert answer(token).refusal == (401, "invalid_token")
    for caller in tokens.keys() - admitted:
        assert answer(tokens[caller]).refusal == (
            (403, "forbidden") if tokens[caller] else (401, "invalid_token")
        )
    for caller in [caller for caller in tokens if caller in admitted]:
        assert answer(tokens[caller]).status in (200, 201, 400, 404, 409, 422), caller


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


@pytest.mark.parametrize("holder", ["team-1", "1", "staff-01", "table-", "tables-1", "entrant-", "form-1"])
def test_a_well_signed_token_of_an_unknown_kind_is_nobodys(hall, holder):
    organizer = hall.started()
    organizer.post("/staff", {"name": "Sam", "role": "scorer"}).ok()
    token = hall.deps.runner.tokens.token(hall.deps.runner.open(organizer.id).root, holder)
    assert organizer.using(token).get("/me").refusal == (401, "invalid_token")


def test_a_new_role_is_no_official_and_gives_no_ruling(hall):
    newcomer, organizer = Actor("spectator"), hall.started()
    uow = hall.deps.runner.open(organizer.id)
    assert not newcomer.is_official
    with pytest.raises(Forbidden):
        rule_on_game(uow.tournament, uow.game(1, 1), PaperResult(350, 0), Stamp(newcomer, hall.now))
