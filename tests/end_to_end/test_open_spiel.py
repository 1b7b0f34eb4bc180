"""Real hands through the whole product, checked against figures that the product had no part in."""

import time
from collections import defaultdict
from random import Random

from tests.end_to_end.lambdas import on_lambda
from tests.end_to_end.tournament import Tournament, body_of, eventually
from tests.support.open_spiel import play_hand
from tests.support.server import ADMIN_KEY

OPPONENTS = {"ns": "ew", "ew": "ns"}
HANDS_BEFORE_THE_BUZZER = 6


def test_posted_cards_get_the_tricks_and_points_that_open_spiel_gives_them(server):
    random = Random(2)
    for _ in range(200):
        hand = play_hand(random)
        [scored] = body_of(server.http.post("/v1/score", json={"hands": [hand.as_posted(1)]}))["hands"]
        assert_agree(scored, hand)


def test_sixteen_teams_play_to_a_champion_through_spadeboard_serve(server):
    play_and_check_a_tournament(server.http, ADMIN_KEY, time.sleep)


def test_sixteen_teams_play_to_a_champion_through_the_lambda_handlers():
    with on_lambda() as lambdas:
        tournament = play_and_check_a_tournament(lambdas.http, lambdas.stack.admin_key, lambdas.wait)
        on_the_bus = {event["id"]: event for event in lambdas.stack.published()}
        assert on_the_bus == {event["id"]: event for event in tournament.feed()}


def play_and_check_a_tournament(http, admin_key, wait):
    tournament = Tournament.drawn(http, teams=16, admin_key=admin_key, rules={"seconds": 1})
    random = Random(3)
    points, met, reached_target = defaultdict(list), set(), set()
    for number in range(1, 6):
        for teams, scores in play_round(tournament, number, random, wait):
            met.add(frozenset(teams.values()))
            reached_target.add(is_won(scores))
            for side, other in OPPONENTS.items():
                points[teams[side]].append(scores[side] + (50 if scores[side] > scores[other] else 0))

    standings = tournament.read("/standings")
    totals = {team: sum(by_round) for team, by_round in points.items()}
    assert {row["team"]["id"]: row["round_points"] for row in standings["standings"]} == points
    assert [row["points"] for row in standings["standings"]] == sorted(totals.values(), reverse=True)
    assert [team["id"] for team in standings["winners"]] == [max(totals, key=totals.get)]
    assert len(met) == 5 * 8
    assert reached_target == {True, False}

    eventually(lambda: tournament.events("tournament.finished"), wait)
    assert [event["data"]["round"] for event in tournament.events("round.expired")] == [1, 2, 3, 4, 5]
    assert len(tournament.events("game.finished")) == 5 * 8
    return tournament


def play_round(tournament, number, random, wait):
    """Each game's teams, and its scores as OpenSpiel adds them up."""
    tokens = tournament.table_tokens()
    started = tournament.organize(f"/rounds/{number}/start")
    results = []
    for game in started["games"]:
        table = game["table"]
        hands = play_game(random, luck=table)
        for hand_number, hand in enumerate(hands, start=1):
            posted = {**hand.as_posted(hand_number), "played_at": started["started_at"]}
            answer = body_of(tournament.post_hand(number, table, tokens[table], posted), 201)
            assert_agree(answer["hands"][-1], hand)
        assert (answer["ended_by"] == "target") == is_won(scores_of(hands))
        results.append(({side: game[side]["team"]["id"] for side in OPPONENTS}, scores_of(hands)))

    eventually(lambda: len(tournament.events("round.expired")) == number, wait)
    tournament.organize(f"/rounds/{number}/close", force=True)
    return results


def play_game(random, luck):
    """One side gets the best of `luck` hands each time, or hardly a game would reach the target."""
    lucky = random.choice(list(OPPONENTS))
    hands = []
    while len(hands) < HANDS_BEFORE_THE_BUZZER and not is_won(scores_of(hands)):
        hands.append(max((play_hand(random) for _ in range(luck)), key=lambda hand: hand.points[lucky]))
    return hands


def scores_of(hands):
    return {side: sum(hand.points[side] for hand in hands) for side in OPPONENTS}


def is_won(scores):
    return max(scores.values()) >= 350 and scores["ns"] != scores["ew"]


def assert_agree(scored, hand):
    assert {side: scored[side]["tricks"] for side in OPPONENTS} == hand.tricks
    assert {side: scored[side]["points"] for side in OPPONENTS} == hand.points
