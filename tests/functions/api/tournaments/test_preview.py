"""A preview says what settings come to, and refuses what a real tournament would."""

import pytest

POOLS, KNOCKOUT = {"draw": "round_robin", "pools": 3}, {"draw": "single_elimination"}
AFTER_POOLS = KNOCKOUT | {"per_pool": 2, "teams": 8}
LONG_FINAL = KNOCKOUT | {"final": {"best_of": 3, "rules": {"seconds": 3600}}}


def preview(hall, teams, stages=None, **settings):
    return hall.anyone.post("/v1/preview", {"teams": teams, "stages": stages, **settings})


@pytest.mark.parametrize(
    ("teams", "stages", "minutes", "summary"),
    [
        (16, None, 120, "16 teams: 5 rounds; about 2 hours"),
        (2, [KNOCKOUT], 20, "2 teams: a knockout; about 20 minutes"),
        (18, [POOLS, AFTER_POOLS], 195, "18 teams: 3 pools of 6, then 8 in a knockout; about 3½ hours"),
        (
            10,
            [POOLS, KNOCKOUT | {"per_pool": 1}],
            120,
            "10 teams: 3 pools of 3 or 4, then 3 in a knockout; about 2 hours",
        ),
        (4, [LONG_FINAL], 215, "4 teams: a knockout; about 3½ hours"),
    ],
)
def test_it_sums_up_the_day_with_the_rounds_that_the_tournament_gets(hall, teams, stages, minutes, summary):
    shown = preview(hall, teams, stages).ok()
    assert (shown["minutes"], shown["summary"]) == (minutes, summary)
    last_round = hall.tournament(teams, stages=stages).get()["last_round"]
    assert shown["stages"][-1]["rounds"][-1]["number"] == last_round


@pytest.mark.parametrize(
    ("teams", "stage", "in_a_row"),
    [
        (18, {"draw": "random", "tables": 6}, 8),
        (18, {"draw": "random", "tables": 20}, 5),
        (18, {"draw": "swiss", "tables": 6}, 5 * 2),
        (14, POOLS | {"tables": 2}, 15),
        (64, KNOCKOUT | {"tables": 16}, 2 + 5),
        (5, KNOCKOUT | {"tables": 1}, 4),
        (5, {"draw": "double_elimination", "tables": 1}, 9),
    ],
)
def test_with_tables_each_game_takes_23_minutes_of_one(hall, teams, stage, in_a_row):
    assert preview(hall, teams, [stage]).ok()["minutes"] == in_a_row * (2 + 20 + 1)


@pytest.mark.parametrize(
    ("end", "words"),
    [
        ({"seconds": 7200}, "for 2 hours on 6 tables, then 8 in a knockout; about 3½ hours"),
        (
            {"until": "2027-03-06T20:00:00-05:00"},
            "until 20:00 on 6 tables, then 8 in a knockout; about 1½ hours after 20:00",
        ),
    ],
)
def test_open_play_lasts_until_a_game_called_at_its_deadline_ends(hall, end, words):
    stages = [{"draw": "open_play", "tables": 6, **end}, KNOCKOUT | {"teams": 8}]
    assert preview(hall, 18, stages).ok()["summary"] == f"18 teams: open play {words}"


def test_an_untimed_game_to_500_is_taken_for_ten_hands_of_four_minutes(hall):
    shown = preview(hall, 4, [KNOCKOUT], preset="classic").ok()
    assert shown["minutes"] == 40 + 5 + 40
    assert [round["name"] for round in shown["stages"][0]["rounds"]] == ["Semi-finals", "Final"]


@pytest.mark.parametrize(
    ("teams", "stages"),
    [(4, None), (5, [POOLS]), (70, [{"draw": "round_robin"}])],
)
def test_it_refuses_what_the_draw_would_in_the_same_words(hall, teams, stages):
    refused, drawn = preview(hall, teams, stages), hall.tournament(teams, stages=stages).post("/draw")
    assert (refused.status, refused["detail"]) == (422, drawn["detail"])


@pytest.mark.parametrize(
    ("teams", "stages", "field"),
    [(1, None, "teams"), (2049, None, "teams"), (8, [KNOCKOUT, KNOCKOUT], "stages[1].draw")],
)
def test_it_names_the_field_at_fault(hall, teams, stages, field):
    assert preview(hall, teams, stages)["errors"][0]["field"] == field
