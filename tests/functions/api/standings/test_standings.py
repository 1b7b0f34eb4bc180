from collections import Counter
from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.notation import written
from tests.support.hall import Hall, hand


def test_points_count_final_games_only(organizer, tablet):
    team = tablet.post("/hands", written(1, "4+3/8 6/5"))["ns"]["team"]["id"]
    row = organizer.standings()[team]
    assert (row["points"], row["live_score"], row["round_points"]) == (0, 71, [None] * 5)
    organizer.game().post("/finish").ok()
    assert organizer.standings()[team].items() >= {
        "rank": 1, "status": "active", "points": 121, "live_score": None, "wins": 1, "losses": 0, "ties": 0,
        "byes": 0, "decided_by": "points", "round_points": [121, None, None, None, None],
    }.items()  # fmt: skip
    assert organizer.public.get("/standings").json.items() >= {"final": False, "winners": []}.items()


def test_a_bye_is_a_win_credited_at_the_close_and_its_value_moves(hall):
    organizer = hall.started(3, stages=[{"draw": "random", "rounds": 3}])
    team = organizer.get("/rounds/1")["byes"][0]["id"]
    organizer.game().post("/hands", written(1, "7/7 6/6")).ok()
    organizer.game().post("/finish").ok()
    assert (organizer.standings()[team]["points"], organizer.standings()[team]["wins"]) == (0, 0)
    organizer.post("/rounds/2/start").ok()
    assert organizer.standings()[team].items() >= {"points": 90, "wins": 1, "byes": 1}.items()
    organizer.game(round=2).post("/finish").ok()
    # Its own mean is now 0, and the field's is 45.
    assert organizer.standings()[team]["round_points"] == [23, 0, None]


def test_closing_the_last_round_names_every_team_ranked_first(hall):
    organizer = hall.started(4, stages=[{"draw": "random", "rounds": 1}])
    games = [organizer.game(table=table).post("/hands", written(1, "7/7 6/6")) for table in (1, 2)]
    organizer.post("/rounds/1/close", {"force": True}).ok()
    shown = organizer.public.get("/standings")
    assert (shown["final"], organizer.get()["status"]) == (True, "finished")
    assert shown["winners"] == sorted((game["ns"]["team"] for game in games), key=lambda team: team["id"])
    assert len(organizer.events("tournament.finished")) == 1


bids = st.integers(2, 13)
deals = st.tuples(bids, bids, st.integers(0, 13))
sides = st.sampled_from(["ns", "ew"])


def play(game, moves):
    """Each move is a deal, or a side to penalize. Gives the scores, kept apart from the product."""
    scores, number = Counter(), 1
    for move in moves:
        if isinstance(move, str):
            game.post("/rulings", {"kind": "penalty", "side": move, "reason": "A wink"}).ok()
            scores[move] -= 100
            continue
        figures = {"ns": (move[0], move[2]), "ew": (move[1], 13 - move[2])}
        if (reply := game.post("/hands", hand(number, **figures))).refusal == (409, "game_over"):
            continue
        number = reply.ok()["next_hand"]
        for side, (bid, tricks) in figures.items():
            scores[side] += 10 * bid + tricks - bid if tricks >= bid else -10 * bid
    return scores


@settings(max_examples=20)
@given(teams=st.integers(3, 7), bonus=st.sampled_from([0, 50, 75]), data=st.data())
def test_standings_equal_the_sum_of_the_games(teams, bonus, data):
    with closing(Hall()) as hall:
        stages = [{"draw": "random", "rounds": 3}]
        organizer = hall.started(teams, rules={"target": 120}, standings={"win_bonus": bonus}, stages=stages)
        earned = {}
        for round in (1, 2, 3):
            for game in organizer.post(f"/rounds/{round}/start").ok()["games"]:
                scores = play(
                    organizer.game(round, game["table"]), data.draw(st.lists(deals | sides, max_size=6))
                )
                for side, other in [("ns", "ew"), ("ew", "ns")]:
                    earned[game[side]["team"]["id"], round] = scores[side] + bonus * (
                        scores[side] > scores[other]
                    )
            organizer.post(f"/rounds/{round}/close", {"force": True}).ok()
        rows = organizer.public.get("/standings")["standings"]
        by_team = organizer.standings()

    assert rows == list(by_team.values())
    assert {(team, round): by_team[team]["round_points"][round - 1] for team, round in earned} == earned
    assert [row["points"] for row in rows] == sorted((sum(row["round_points"]) for row in rows), reverse=True)
    assert {row["wins"] + row["losses"] + row["ties"] for row in rows} == {3}
