"""Seasons from start to end. The relay never runs, as if every stream record were lost."""

from random import Random

from tests.support.league import League, play
from tests.support.unreliable import on_dynamodb

WIN_BONUS = 50
PAPER = {"kind": "result", "ns": 150, "ew": 200, "reason": "Misread"}


def with_bonuses(scores):
    members = list(scores)
    pairs = zip(members[::2], members[1::2], strict=True)
    winners = {max(pair, key=scores.get) for pair in pairs}
    return {member: score + WIN_BONUS * (member in winners) for member, score in scores.items()}


def test_the_best_six_of_eight_nights_and_a_play_off_of_the_top_four(hall):
    dice = Random(17)
    league = League.made(hall, 5, {"best": 6}, standings={"win_bonus": WIN_BONUS})
    nights, paper = [], []
    for week in range(1, 9):
        came = dice.sample(range(1, 6 if week <= 3 else 7), 4)
        nights.append(night := league.night(came))
        if week == 3:
            night.post("/teams", {"teams": [{"name": "Walk-ins"}, {"name": f"member {15 - sum(came)}"}]}).ok()
            came += [6, 15 - sum(came)]
        paper.append(dict(zip(came, dice.sample(range(-100, 400), len(came)), strict=True)))
        play(night, paper[-1])
        if week == 7:
            ns, ew, *_ = paper[1]
            paper[1] |= {ns: 480, ew: -150}
            nights[1].rule_result(1, 1, 480, -150)

    earned = {member: [with_bonuses(scores).get(member) for scores in paper] for member in range(1, 7)}
    played = {member: sorted(each for each in row if each is not None) for member, row in earned.items()}
    totals = {member: sum(row[-6:]) for member, row in played.items()}
    order = sorted(totals, key=totals.get, reverse=True)
    assert min(map(len, played.values())) < 6 < max(map(len, played.values()))
    assert (league.column("nights"), league.column("points")) == (earned, totals)
    assert list(league.rows()) == order

    play_off = league.night(None, top=4, stages=[{"draw": "single_elimination"}])
    member_of = {team["id"]: team["member"] for team in play_off.get("/teams")["teams"]}
    play_off.post("/draw").ok()
    met = []
    for round in (1, 2):
        for game in play_off.post(f"/rounds/{round}/start").ok()["games"]:
            met.append({member_of[game[side]["team"]["id"]] for side in ("ns", "ew")})
            play_off.rule_result(round, game["table"])
        play_off.post(f"/rounds/{round}/close").ok()
    assert met[:2] == [{order[0], order[3]}, {order[1], order[2]}]
    assert (league.get()["nights"][-1]["status"], league.column("points")) == ("finished", totals)

    copy = hall.admin.post("/v1/seasons/import", league.get("/export").ok().content).ok()
    assert copy["standings"] == league.get()["standings"]


def test_a_short_season_on_dynamodb():
    with on_dynamodb(Random(17)) as hall:
        league = League.made(hall, 1)
        night = league.night([1])
        night.post("/teams", {"teams": [{"name": "Walk-ins"}]}).ok()
        play(night, {1: 300, 2: 200})
        night.game().using(league.token).post("/rulings", PAPER).ok()
        copy = League(hall, hall.admin.post("/v1/seasons/import", league.get("/export").ok().content).ok())
        night.delete().ok()
        assert league.column("nights") == {1: [], 2: []}
        league.delete().ok()
        assert [season["id"] for season in hall.admin.get("/v1/seasons")["seasons"]] == [copy.id]
        assert copy.column("points") == {2: 200, 1: 150}
