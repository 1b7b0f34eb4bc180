"""Random formats, with corrections, departures and changes of plan at any moment."""

from random import Random

import pytest

from tests.support.stages import byes, games, result, withdraw

OPENING = [{"draw": "round_robin"}, *({"draw": draw, "rounds": 2} for draw in ("random", "swiss", "manual"))]
CLOSING = [*OPENING, *2 * [{"draw": "single_elimination"}, {"draw": "double_elimination"}]]


def some_stages(luck):
    first, last = luck.choice(OPENING), luck.choice(CLOSING)
    return luck.choice([[last], [first, last], [first, {**last, "teams": luck.randint(2, 6)}]])


def mishap(organizer, luck, current):
    team, round = luck.randint(1, 7), luck.randint(1, current)
    game, why = organizer.game(round, luck.randint(1, 2)), {"reason": "It happens"}
    scores = {side: luck.choice([100, 200, 300]) for side in ("ns", "ew")}
    return luck.choice(
        [
            lambda: game.post("/rulings", {"kind": "result", **scores, **why}),
            lambda: game.post("/rulings", {"kind": "forfeit", "side": luck.choice(["ns", "both"]), **why}),
            lambda: organizer.post(f"/teams/{team}/rulings", {"kind": "withdraw", **why}),
            lambda: organizer.post(f"/teams/{team}/rulings", {"kind": "disqualify", **why}),
            lambda: organizer.post(f"/teams/{team}/rulings", {"kind": "adjust", "points": 400, **why}),
            lambda: organizer.patch(f"/teams/{team}", {"absent": luck.random() < 0.5}),
            lambda: organizer.post("/teams", {"teams": [{"name": f"Late {luck.randint(1, 3)}"}]}),
            lambda: organizer.patch("", {"stages": some_stages(luck)}),
            lambda: organizer.put(
                f"/rounds/{current + 1}/games", {"games": [{"table": 1, "ns": 1, "ew": 2}]}
            ),
            lambda: organizer.post("/draw", {"seed": "again"}),
        ]
    )()


def start(organizer, round, luck):
    refused = organizer.post(f"/rounds/{round}/start").json.get("detail", "")
    if "by hand" in refused:
        organizer.put(f"/rounds/{round}/games", {"games": [{"table": 1, "ns": 1, "ew": 2}]})
        if organizer.get(f"/rounds/{round}").status == 404:
            organizer.put(f"/rounds/{round}/games", {"games": []}).ok()
    elif "level" in refused:
        settle(organizer, round - 1, luck)
    if organizer.get()["status"] != "finished":
        organizer.post(f"/rounds/{round}/start").ok()


def settle(organizer, round, luck):
    for table in games(organizer, round):
        result(organizer, round, table, *luck.sample([100, 200, 300], 2))


def check_the_bracket(organizer):
    """It agrees with the standings on who has won, and on who is still in."""
    bracket, standings = organizer.get("/bracket"), organizer.get("/standings").ok()
    if not organizer.get()["has_bracket"]:
        assert bracket.status == 404
        return
    champion, winners, rows = bracket.ok()["champion"], standings["winners"], organizer.standings()
    if standings["final"]:
        assert champion == (winners[0] if len(winners) == 1 else None)
    elif champion:
        assert [team for team, row in rows.items() if row["rank"] == 1] == [champion["id"]]
    for game in bracket["games"]:
        if game["status"] in ("waiting", "undrawn"):
            assert not any(rows[each["team"]["id"]]["out"] for each in game["entrants"] if each["team"])


@pytest.mark.parametrize("seed", range(30))
def test_any_format_reaches_its_end_and_can_be_imported_whatever_happens(hall, seed):
    luck, round = Random(seed), 1
    organizer = hall.tournament(luck.randint(3, 9), stages=some_stages(luck))
    organizer.post("/draw", {"seed": "spring"})
    start(organizer, round, luck)
    while organizer.get()["status"] != "finished":
        assert mishap(organizer, luck, round).status < 500
        settle(organizer, round, luck)
        organizer.post(f"/rounds/{round}/close").ok()
        assert mishap(organizer, luck, round).status < 500
        hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()
        check_the_bracket(organizer)
        round += 1
        if organizer.get()["status"] != "finished":
            start(organizer, round, luck)
        if organizer.get()["status"] != "finished":
            placed = [*byes(organizer, round), *sum(games(organizer, round).values(), ())]
            rows = organizer.standings()
            assert len(set(placed)) == len(placed)
            assert all(rows[team]["status"] == "active" and not rows[team]["out"] for team in placed)
    for leader in organizer.get("/standings")["winners"][:1]:
        withdraw(organizer, leader["id"], "disqualify")
        check_the_bracket(organizer)
