"""A tournament at each limit, used through the API. Any answer but success stops the benchmark."""

from benchmarks.at_limits import largest
from benchmarks.at_limits.largest import Json, encoded
from benchmarks.at_limits.measured_hall import MeasuredHall
from core import limits
from functions.api.incoming import MAX_BODY_BYTES
from tests.support.hall import Client, Organizer, hand

TEAMS_A_REQUEST = 700


def ten_thousand_games(hall: MeasuredHall, export: bytes) -> None:
    made = hall.admin.post("/v1/imports", export).ok()
    organizer = Organizer(hall, made["id"], made["organizer_token"])
    for table in organizer.get("/tables").ok()["tables"]:
        tablet = organizer.game(10, table["table"]).using(table["token"])
        tablet.post("/hands", hand(8, (6, 7), (6, 6))).ok()
    hall.start_cold()
    closed = organizer.post("/rounds/10/close", {"force": True}).ok()
    assert [game["status"] for game in closed["games"]] == ["final"] * 1_024
    assert _read_everything(hall, organizer) == limits.MAX_GAMES
    hall.start_cold()
    assert len(export) < len(organizer.get("/export").ok().content) <= limits.MAX_IMPORT_BYTES
    organizer.delete().ok()


def the_largest_rules(hall: MeasuredHall) -> None:
    """Each of 64 stages has its own."""
    stages = [{"draw": "random", "rounds": 1, "rules": largest.rules()} for _ in range(limits.MAX_ROUNDS)]
    body = {"name": largest.name(), "stages": stages}
    made = hall.admin.post("/v1/tournaments", encoded(body, MAX_BODY_BYTES)).ok()
    organizer = Organizer(hall, made["id"], made["organizer_token"])
    enter(organizer, 2 * (limits.MAX_GAMES // limits.MAX_ROUNDS))
    _play_out(organizer, 2)
    assert _read_everything(hall, organizer) == 3 * 156
    hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()


def sixty_four_rounds(hall: MeasuredHall) -> None:
    organizer = hall.tournament(0, rules=largest.rules(), stages=[{"draw": "random", "rounds": 64}])
    enter(organizer, 2 * (limits.MAX_GAMES // limits.MAX_ROUNDS))
    organizer.post("/draw").ok()
    _play_out(organizer, 1)
    organizer.post("/teams/1/rulings", {"kind": "withdraw", "reason": largest.reason()}).ok()
    assert _read_everything(hall, organizer) == 156 + 63 * 155


def the_longest_game(hall: MeasuredHall) -> Organizer:
    organizer = hall.tournament(0, rules={"target": None})
    enter(organizer, 6)
    organizer.post("/rounds/1/start").ok()
    game = organizer.game()
    game.post("/hands", hand(1, (6, 7), (6, 6))).ok()
    # One reason throughout: 400 that differ pass the 350 KB of a game first, as the next table's do.
    reason = largest.reason()
    for entry in range(limits.MAX_LOG_ENTRIES - limits.MAX_HANDS - 1):
        game.put("/hands/1", hand(1, (4 + entry % 2, 7), (6, 6), reason=reason)).ok()
    game.put("/hands/1", largest.hand(1) | {"reason": reason}).ok()
    for number in range(2, limits.MAX_HANDS + 1):
        game.post("/hands", largest.hand(number) | {"reason": reason}, key=f"hand-{number}").ok()
    assert len(_pages(game, "/log", "entries")) == limits.MAX_LOG_ENTRIES
    _fill_with_reasons(organizer.game(table=2))
    _read_everything(hall, organizer)
    hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()
    return organizer


def swiss(hall: MeasuredHall) -> None:
    organizer = hall.tournament(0, stages=[{"draw": "swiss", "rounds": 9}])
    enter(organizer, limits.MAX_TEAMS)
    _play_out(organizer, 3)
    assert _read_everything(hall, organizer) == 4 * 1_024


def double_elimination(hall: MeasuredHall) -> None:
    organizer = hall.tournament(0, stages=[{"draw": "double_elimination"}])
    enter(organizer, limits.MAX_TEAMS)
    for round in range(1, 23):
        for game in organizer.post(f"/rounds/{round}/start").ok()["games"]:
            organizer.game(round, game["table"]).post("/hands", hand(1, (6, 7), (6, 6))).ok()
        organizer.post(f"/rounds/{round}/close", {"force": True}).ok()
    assert len(_pages(organizer, "/bracket", "games")) == 2 * limits.MAX_TEAMS - 1
    assert _read_everything(hall, organizer) >= 2 * limits.MAX_TEAMS - 2


def enter(organizer: Organizer, teams: int) -> None:
    for entered in range(0, teams, TEAMS_A_REQUEST):
        body = {"teams": [largest.team() for _ in range(min(TEAMS_A_REQUEST, teams - entered))]}
        organizer.post("/teams", encoded(body, MAX_BODY_BYTES)).ok()


def _play_out(organizer: Organizer, rounds: int) -> None:
    for round in range(1, rounds + 1):
        organizer.post(f"/rounds/{round}/start").ok()
        organizer.game(round).post("/hands", hand(1, (6, 7), (6, 6))).ok()
        organizer.post(f"/rounds/{round}/close", {"force": True}).ok()


def _fill_with_reasons(game: Client) -> None:
    game.post("/hands", largest.hand(1)).ok()
    for entry in range(limits.MAX_LOG_ENTRIES):
        reply = game.put("/hands/1", hand(1, (4 + entry % 2, 7), (6, 6), reason=largest.reason()))
        if reply.status != 200:
            break
    assert "350 KB" in reply["detail"], reply.content
    _pages(game, "/log", "entries")


def _read_everything(hall: MeasuredHall, organizer: Organizer) -> int:
    """Gives the number of games drawn. Nothing here accepts gzip, so each reply is at its largest."""
    public = organizer.public
    for path in ("", "/teams", "/teams/1", "/tables", "/tables/1", "/rulings", "/standings?format=csv"):
        organizer.get(path).ok()
    for path in ("/standings", "/rounds/1", "/rounds/1/games/1", "/events"):
        public.get(path).ok()
    hall.start_cold()
    return sum(len(round["games"]) for round in _pages(public, "/rounds", "rounds"))


def _pages(client: Client, path: str, field: str) -> list[Json]:
    page = client.get(path).ok().json
    listed: list[Json] = page[field]
    while page.get("next"):
        page = client.get(f"{path}?after={page['next']}").ok().json
        listed += page[field]
    return listed
