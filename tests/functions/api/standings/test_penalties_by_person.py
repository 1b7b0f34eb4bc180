import pytest

from tests.support.hall import hand

LADDER = {"penalties": {"cheating": [{"points": 10}, {"points": 50}, {"points": 200}]}}


def with_step(**step):
    return {"penalties": {"cheating": [step]}}


def test_a_penalty_on_one_partner_leaves_the_game_and_the_other_alone(night_of):
    night = night_of(4, rules={"max_hands": 1})
    game = night.start("Ann Bob v Cy Di")
    ruling = night.penalize("Bob").ok()["ruling"]
    played = game.post("/hands", hand(1, (6, 7), (6, 6))).ok()

    assert (ruling["team"]["name"], ruling["member"], ruling["points"]) == ("Bob", 2, 100)
    assert (played["ns"]["score"], played["winner"], played["monitor"]) == (61, "ns", True)
    assert night.column("points") == {"Ann": 111, "Cy": 60, "Di": 60, "Bob": 11}
    assert night.row("Bob", "wins", "adjustment") == (1, -100)

    game.delete(f"/rulings/{ruling['id']}").ok()
    assert night.column("points")["Bob"] == 111


def test_a_penalty_on_a_side_costs_both_and_names_both(night_of):
    night = night_of(4, rules={"max_hands": 1})
    game = night.start("Ann Bob v Cy Di")
    ruling = night.penalize(None).ok()["ruling"]
    game.post("/hands", hand(1, (6, 7), (6, 6))).ok()
    assert (ruling["team"]["name"], ruling["member"]) == ("Ann & Bob", None)
    assert night.column("points") == {"Cy": 110, "Di": 110, "Ann": -39, "Bob": -39}


def test_it_outlasts_a_paper_result_and_does_not_lower_a_sit_out(night_of):
    night = night_of(5)
    night.start("Ann Bob v Cy Di")
    night.penalize("Bob", points=30).ok()
    assert night.organizer.rule_result(1, 1, 300, 200)["warnings"] == []
    night.end()
    night.play({"Ann Ed v Cy Di": (300, 200)})
    assert night.row("Bob", "round_points", "points") == ([350, 350, None], 670)


def test_it_counts_with_the_stage_of_its_game(night_of):
    stage = {"draw": "manual", "rounds": 1}
    night = night_of(4, stages=[stage, {**stage, "carry": False}])
    night.play({"Ann Bob v Cy Di": (300, 200)})
    night.play({"Ann Cy v Bob Di": (100, 80)})
    late = {"kind": "penalty", "side": "ns", "member": 2, "reason": "Found out later"}
    night.organizer.game(1).post("/rulings", late).ok()
    assert (night.column("points", "?stage=1")["Bob"], night.column("points")["Bob"]) == (250, 80)


def test_a_ladder_follows_the_person_to_any_seat_and_partner(night_of):
    night = night_of(4, rules=LADDER)

    def cost(who, side="ns"):
        return night.penalize(who, side).ok()["ruling"]["points"]

    night.start("Ann Bob v Cy Di")
    assert cost("Bob") == 10
    night.end((300, 200))
    night.start("Cy Di v Bob Ann")
    # A side's is at the lower of its partners' steps, and is an offence by each.
    assert cost(None, "ew") == 10
    assert [cost("Bob", "ew"), cost("Ann", "ew"), cost("Di")] == [200, 50, 10]


@pytest.mark.parametrize("step", [{"books": 3}, {"set": True}, {"points": 20, "opponents_make": True}])
def test_one_partner_cannot_bear_what_changes_the_hand(step, night_of):
    night = night_of(4, rules=with_step(**step))
    night.start("Ann Bob v Cy Di")
    refused = night.penalize("Bob")
    assert (refused.status, refused["errors"][0]["field"]) == (422, "member")
    assert night.organizer.get("/rulings")["rulings"] == []
    night.penalize(None).ok()


def test_one_partners_forfeit_is_a_loss_for_them_alone(night_of):
    night = night_of(4, rules=with_step(forfeit=True))
    night.start("Ann Bob v Cy Di")
    assert night.penalize("Ann").ok()["game"]["status"] == "playing"
    assert night.organizer.rule_result(1, 1, 300, 200)["warnings"] == []
    assert night.column("points") == {"Bob": 350, "Ann": 300, "Cy": 200, "Di": 200}
    assert night.column("wins") == {"Bob": 1, "Ann": 0, "Cy": 0, "Di": 0}


@pytest.mark.parametrize("step", [{"disqualify": True}, {"disqualify": True, "forfeit": True}])
def test_a_disqualification_takes_out_the_one_named_and_the_partner_sits_out(step, night_of):
    night = night_of(5, rules=with_step(**step))
    night.play({"Ann Bob v Cy Di": (300, 200)})
    night.start("Ann Bob v Cy Di")
    assert "Name the player" in night.penalize(None)["detail"]
    ruling = night.penalize("Bob").ok()["ruling"]
    assert night.row("Bob", "status", "rank") == ("disqualified", None)
    assert night.row("Ann", "status", "points", "losses", "sit_outs") == ("active", 700, 0, 1)

    assert night.organizer.game(2).delete(f"/rulings/{ruling['id']}").ok()["status"] == "playing"
    assert night.row("Ann", "points", "sit_outs") == (350, 0)


def test_a_disqualification_after_the_game_leaves_the_partner_the_win(night_of):
    night = night_of(5, rules=with_step(disqualify=True, forfeit=True))
    night.start("Ann Bob v Cy Di")
    night.organizer.rule_result(1, 1, 300, 200)
    assert night.penalize("Ann").ok()["game"]["winner"] == "ns"
    assert night.row("Bob", "points", "wins", "rank") == (350, 1, 1)


def test_the_member_must_be_a_person_on_that_side(night_of, organizer):
    night = night_of(4)
    night.start("Ann Bob v Cy Di")
    assert night.penalize("Cy")["detail"] == "member: The players north-south are Ann and Bob."
    team = organizer.game()
    ruling = {"kind": "penalty", "side": "ns", "member": team.get()["ns"]["team"]["id"], "reason": "Talk"}
    assert "people who enter alone" in team.post("/rulings", ruling)["detail"]


def test_penalties_and_their_ladders_come_through_an_export(night_of, hall):
    night = night_of(4, rules=LADDER)
    night.start("Ann Bob v Cy Di")
    night.penalize("Bob").ok()
    night.end((300, 200))
    night.start("Ann Bob v Cy Di")
    file = night.organizer.get("/export").ok().content
    night.organizer.delete().ok()
    hall.settle()
    made = hall.admin.post("/v1/imports", file).ok()
    night.organizer = type(night.organizer)(hall, made["id"], made["organizer_token"])
    assert night.penalize("Bob").ok()["ruling"]["points"] == 50
    assert night.column("points") == {"Ann": 350, "Bob": 290, "Cy": 200, "Di": 200}


def test_a_partners_leaving_does_not_turn_a_persons_own_forfeit_into_a_sit_out(night_of):
    night = night_of(5, rules=with_step(forfeit=True))
    night.play({"Ann Bob v Cy Di": (300, 200)})
    night.start("Ann Bob v Cy Di")
    night.penalize("Ann").ok()
    said = night.withdraw("Bob")["warnings"][0]["detail"]
    assert night.row("Ann", "points", "losses", "sit_outs") == (350, 1, 0)
    assert said.endswith("goes to Cy & Di.")


def test_given_late_it_corrects_the_standings_after_its_own_round(night_of, hall):
    night = night_of(4)
    night.play({"Ann Bob v Cy Di": (300, 200)})
    night.start("Ann Cy v Bob Di")
    hall.wait(60)
    night.penalize("Ann", points=10).ok()
    night.round = 1
    night.penalize("Bob", points=40).ok()
    assert night.column("points", "?round=1") == {"Ann": 350, "Bob": 310, "Cy": 200, "Di": 200}
