"""Pools, matches, ties at a cut and buy-backs, on the organizer's page."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, assert_sound
from tests.pages.test_organizer import SIX, read


def play(desk, number, ns=300, ew=200):
    for game in desk.post(f"/rounds/{number}/start")["games"]:
        ruling = {"kind": "result", "ns": ns, "ew": ew, "reason": "From paper"}
        desk.post(f"/rounds/{number}/games/{game['table']}/rulings", ruling)
    return desk.post(f"/rounds/{number}/close")


def test_the_form_shows_each_setting_where_it_applies_and_previews_the_day(stage):
    organizer = Organizer.as_admin(stage)
    page, preview = organizer.page, organizer.page.locator("#preview")
    page.get_by_label("Tournament name").fill("Pools")
    page.get_by_text("Rounds and stages").click()
    expect(preview).to_contain_text("16 teams: 5 rounds; about 2 hours")
    expect(page.locator(".item label:visible")).to_have_text(
        ["Pairing", "Rounds", "Pools", "Allow rematches", "Tables"]
    )
    page.get_by_label("Pairing").select_option(label="Round robin")
    page.get_by_label("Pools", exact=True).fill("3")
    organizer.press("Add stage")
    page.get_by_label("Teams from each pool").last.fill("2")
    page.get_by_label("Teams that qualify").last.fill("4")
    expect(preview.locator(".bad")).to_contain_text("Stage 2, Teams")
    page.get_by_label("Teams that qualify").last.fill("8")
    page.get_by_label("Preview for this many teams").fill("18")
    expect(preview).to_contain_text("18 teams: 3 pools of 6, then 8 in a knockout")
    page.get_by_label("Play for third place").last.check()
    page.get_by_label("The final is different").last.check()
    page.get_by_label("The final is", exact=True).last.select_option(label="Best of 3 games")
    expect(preview).to_contain_text("Final, game 3")
    assert_sound(page)
    organizer.press("Create tournament")
    organizer.step.wait_for()
    pools, knockout = read(stage, organizer)["stages"]
    saved = [knockout[key] for key in ("per_pool", "teams", "third_place", "carry")]
    assert (pools["pools"], saved, knockout["final"]["best_of"]) == (3, [2, 8, True, True], 3)


def test_ties_in_pools_are_settled_and_the_final_is_played_as_a_match(stage):
    final = {"draw": "single_elimination", "per_pool": 1, "best_of": 3}
    desk = stage.tournament(SIX[:4], stages=[{"draw": "round_robin", "pools": 2}, final])
    for team, pool in enumerate("AAB", 1):
        desk.send("PATCH", f"/teams/{team}", {"pool": pool})
    play(desk, 1, 100, 100)
    organizer = Organizer.at(stage, desk, size=PHONE)
    page, cut = organizer.page, organizer.page.get_by_role("region", name="Level at the cut")
    expect(cut).to_contain_text("Aces, Kings are level for 1 place from pool A.")
    organizer.go("Standings")
    expect(page.get_by_role("table", name="Pool B")).to_contain_text("Jacks")
    assert_sound(page)
    organizer.press("Start round 2")
    expect(organizer.dialog).to_contain_text("Teams are still level at the cut")
    organizer.press("Cancel")
    organizer.press("Enter the play-off winner")
    organizer.answer("Put the team through", {"Winner": "Kings"})
    organizer.press("Draw lots")
    organizer.answer("Draw the lot")
    expect(cut).to_be_hidden()
    [game] = desk.get("/rounds/2")["games"]
    [lucky] = {game[side]["team"]["name"] for side in ("ns", "ew")} - {"Kings"}
    expect(organizer.dialog).to_contain_text(f"Going through: {lucky}.")
    organizer.answer("Done")

    leader = play(desk, 2)["games"][0]["ns"]["team"]["name"]
    expect(organizer.step).to_contain_text("Round 3 (Final, game 2) is next")
    expect(page.locator("#bracket")).to_contain_text(f"{leader} lead 1\N{EN DASH}0")
    organizer.start(3)
    organizer.open_table(1, round=3)
    expect(page.get_by_text(f"Final, game 2; {leader} lead 1\N{EN DASH}0")).to_be_visible()


def test_a_beaten_team_is_offered_a_buy_back_and_then_plays_on(stage):
    desk = stage.tournament(SIX[:4], stages=[{"draw": "double_elimination", "buy_back": True}])
    beaten = [game["ew"]["team"]["name"] for game in play(desk, 1)["games"]]
    organizer = Organizer.at(stage, desk)
    for name in beaten:
        organizer.press(f"Buy back {name}")
        organizer.answer("Put the team back in")
    expect(organizer.page.get_by_role("region", name="Buy-backs")).to_be_hidden()
    expect(organizer.page.locator(".tile", has_text=beaten[0])).to_contain_text(beaten[1])


def test_the_page_names_who_a_start_puts_out_and_finishes_when_nobody_buys_back(stage):
    desk = stage.tournament(SIX, stages=[{"draw": "double_elimination", "buy_back": True}])
    first, second = (game["ew"]["team"]["name"] for game in play(desk, 1)["games"])
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    # Each would have only a bye in round 2.
    expect(page.locator(".entry .badge")).to_have_text(["Before round 2"] * 2)
    organizer.press("Start round 2")
    expect(organizer.dialog).to_contain_text(first)
    expect(organizer.dialog).to_contain_text(second)
    play(desk, 2)
    [game] = play(desk, 3)["games"]
    page.reload()
    organizer.press("Finish with no buy-back")
    expect(organizer.dialog).to_contain_text(f"out for good if you go on: {game['ew']['team']['name']}.")
    organizer.answer("Finish the tournament")
    expect(organizer.step).to_contain_text(f"Champion: {game['ns']['team']['name']}")


def test_a_pool_is_taken_in_small_letters_and_a_number_is_explained(stage):
    desk = stage.tournament(SIX, stages=[{"draw": "round_robin", "pools": 2}])
    organizer = Organizer.at(stage, desk)
    organizer.press("Edit Aces")
    organizer.dialog.get_by_label("Pool", exact=True).fill("2")
    organizer.press("Save")
    expect(organizer.dialog).to_contain_text("Give the pool as a letter")
    organizer.answer("Save", {"Pool": "b"})
    assert desk.get("/teams")["teams"][0]["pool"] == "B"
