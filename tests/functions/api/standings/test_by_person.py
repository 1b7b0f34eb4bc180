from tests.support.hall import hand

RECORD = ("points", "wins", "losses", "sit_outs")


def test_both_partners_get_the_score_and_the_bonus_and_share_a_rank(night_of):
    night = night_of(4)
    night.play({"Ann Bob v Cy Di": (300, 200)})
    assert night.column("rank") == {"Ann": 1, "Bob": 1, "Cy": 3, "Di": 3}
    night.play({"Ann Cy v Bob Di": (120, 120)})
    night.play({"Di Ann v Bob Cy": (-40, 100)})
    assert night.column("points") == {"Bob": 620, "Cy": 470, "Ann": 430, "Di": 280}
    assert night.row("Di", "wins", "losses", "ties", "round_points") == (0, 2, 1, [200, 120, -40])


def test_all_four_have_a_live_score(night_of):
    night = night_of(5)
    night.start("Ann Bob v Cy Di").post("/hands", hand(1, (6, 7), (6, 6))).ok()
    assert night.column("live_score") == {"Ann": 61, "Bob": 61, "Cy": 60, "Di": 60, "Ed": None}


def test_a_sit_out_is_no_win_and_earns_the_fields_mean_until_there_is_an_own_mean(night_of):
    night = night_of(5)
    night.play({"Ann Bob v Cy Di": (300, 200)})
    assert night.row("Ed", *RECORD) == ((350 + 200) / 2, 0, 0, 1)
    night.play({"Ed Bob v Cy Di": (101, 200)})
    assert night.row("Ed", *RECORD) == (101 + 101, 0, 1, 1)
    night.play({"Ed Ann v Cy Di": (100, 200)})
    assert night.row("Ed", "round_points", "points_per_game") == ([101, 101, 100], 100.5)
    assert night.row("Ann", "round_points", "wins", "byes") == ([350, 225, 100], 1, 1)


def test_a_fixed_worth_of_a_bye_holds_for_a_sit_out(night_of):
    night = night_of(5, standings={"bye": 75})
    night.play({"Ann Bob v Cy Di": (300, 200)})
    assert night.row("Ed", *RECORD) == (75, 0, 0, 1)


def test_head_to_head_counts_an_opponent_in_either_seat_and_never_a_partner(night_of):
    night = night_of(8, standings={"win_bonus": 0, "ranking": ["points", "head_to_head"]})
    night.play({"Ann Bob v Cy Di": (200, 100), "Ed Flo v Gus Hal": (10, 20)})
    night.play({"Ann Bob v Ed Flo": (300, 30), "Cy Gus v Di Hal": (50, 400)})
    # Ann and Bob have not met, so the three at 500 stay level.
    assert [night.row(name, "points", "rank") for name in ("Ann", "Bob", "Di")] == [(500, 1)] * 3
    night.play({"Ann Ed v Cy Flo": (0, 1), "Gus Bob v Hal Di": (70, 70)})
    # Both were always listed second. Bob beat Di once, and tied once.
    assert night.row("Bob", "points", "rank", "decided_by") == (570, 1, "head_to_head")
    assert night.row("Di", "points", "rank") == (570, 2)


def test_the_strength_of_both_opponents_counts(night_of):
    night = night_of(8, standings={"ranking": ["opponent_wins"]})
    night.play({"Ann Bob v Cy Di": (300, 200), "Ed Flo v Gus Hal": (300, 200)})
    night.play({"Cy Ann v Gus Ed": (300, 200), "Di Bob v Hal Flo": (300, 200)})
    # Ann and Bob have won two games, Gus and Hal none, and the rest one.
    # Cy met Ann, Bob, Gus and Ed, who won 5 of their 8. Ann met Cy, Di, Gus and Ed, who won 3.
    rates, ranks = night.column("opponent_win_rate"), night.column("rank")
    assert (rates["Cy"], rates["Ann"], rates["Gus"]) == (5 / 8, 3 / 8, 5 / 8)
    assert (ranks["Cy"], ranks["Gus"], ranks["Ann"]) == (1, 1, 5)


def test_a_game_that_a_stand_in_finishes_counts_for_the_other_three(night_of):
    night = night_of(5)
    night.start("Ann Bob v Cy Di").post("/hands", hand(1, (6, 7), (6, 6))).ok()
    night.withdraw("Bob", substitute="Zed")
    night.end((300, 200))
    assert night.row("Ann", *RECORD) == (350, 1, 0, 0)
    assert night.row("Bob", *RECORD) == (0, 0, 0, 0)
    assert night.row("Cy", *RECORD, "opponent_win_rate") == (200, 0, 1, 0, 1)


def test_a_partners_leaving_is_a_sit_out(night_of):
    night = night_of(5)
    night.play({"Ann Cy v Bob Di": (200, 300)})
    night.start("Ann Bob v Cy Di").post("/hands", hand(1, (6, 7), (6, 6))).ok()
    night.withdraw("Bob")
    assert night.row("Ann", *RECORD) == (200 + 200, 0, 1, 1)
    assert night.row("Bob", *RECORD) == (350 + 61, 1, 1, 0)
    # The better of 60 with the bonus, and their own mean.
    assert night.row("Di", *RECORD) == (350 + 350, 2, 0, 0)


def test_the_csv_is_headed_for_players(night_of):
    night = night_of(5, rounds=1)
    night.play({"Ann Bob v Cy Di": (300, 200)})
    lines = night.organizer.get("/standings?format=csv").content.decode("utf-8-sig").splitlines()
    assert (
        lines[0]
        == "rank,player_id,player,status,points,live_score,wins,losses,ties,sit_outs,decided_by,round_1"
    )
    assert lines[3] == "3,5,Ed,active,275,,0,0,0,1,points,275"
