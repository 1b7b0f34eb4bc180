"""The table page: a player scores a hand unaided, and no hand is lost on the way to the server."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.pages.stage import AWKWARD_NAMES, PHONE, assert_sound
from tests.pages.tablet import Tablet

GAME = "/rounds/1/games/1"
HANDS = "**/games/*/hands"
AN_HOUR_FAST = "const trueNow = Date.now; Date.now = () => trueNow() + 3_600_000;"
COUNT_TONES = """
    window.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { tones.push(this.type); start.call(this, when); };
"""


def seat(desk, ns, ew):
    desk.send("PUT", "/rounds/1/games", {"games": [{"table": 1, "ns": ns, "ew": ew}]})


def sit_down(stage, script="", teams=(4, 3), **settings):
    desk = stage.tournament(**settings)
    desk.post("/draw")
    seat(desk, *teams)
    desk.post("/rounds/1/start")
    tablet = Tablet(stage.open(desk.table_link(1), PHONE, lambda page: page.add_init_script(script)))
    tablet.sees_round(1)
    return desk, tablet


def tricks(desk, game=GAME, kind="hands"):
    return [hand["ns"]["tricks"] for hand in desk.get(game)[kind]]


def post_hand(desk, number, taken):
    """From another device, and long enough ago for a further hand to have been played."""
    played_at = (datetime.now(UTC) - timedelta(minutes=2)).isoformat()
    sides = {"ns": {"bids": [7], "tricks": [taken]}, "ew": {"bids": [5], "tricks": [13 - taken]}}
    desk.post(f"{GAME}/hands", {"number": number, "played_at": played_at, **sides})


def run_out_the_clock(desk):
    left = datetime.fromisoformat(desk.get(GAME)["ends_at"]) - datetime.now(UTC)
    desk.post("/rounds/1/extend", {"seconds": 2 - int(left.total_seconds())})


def test_a_hand_is_scored_by_keyboard_alone_and_the_other_sides_tricks_are_filled_in(stage):
    desk, tablet = sit_down(stage)
    assert_sound(tablet.page)

    def keys(*names):
        for name in names:
            tablet.page.keyboard.press(name)

    keys("Tab", "ArrowDown", "Tab", *["ArrowRight"] * 4, "Tab", *["ArrowRight"] * 3, "Tab", "Enter")
    tablet.sees("Hand 1: tricks")
    keys("Tab", "Tab", *["ArrowRight"] * 5, "Tab", "Tab", "Enter")

    tablet.sees_scores(41, 35)
    tablet.sees("East deals")
    assert desk.get(GAME)["hands"][0]["dealer"] == "north"


def test_hands_played_offline_across_the_buzzer_count_though_the_tablet_is_an_hour_fast(stage):
    desk, tablet = sit_down(stage, AN_HOUR_FAST + COUNT_TONES)
    tablet.sees("Time left")
    tablet.page.route(HANDS, lambda route: route.abort())
    tablet.play(ns=(7, 8), ew=(5, 5))
    run_out_the_clock(desk)
    tablet.sees("Time is up", "#clock")
    tablet.go_offline()
    tablet.page.unroute(HANDS)

    tablet.play(ns=(6, 6), ew=(6, 7), before_buzzer=True)
    tablet.play(ns=(9, 9), ew=(5, 4), before_buzzer=False)
    tablet.sees("3 unsent hands are kept")
    tablet.sees("That was the last hand")
    expect(tablet.page.locator("#pad")).to_be_empty()
    expect(tablet.page.locator("body")).not_to_contain_text("Keep scoring")
    assert "sawtooth" in tablet.page.evaluate("tones")
    assert_sound(tablet.page)
    tablet.go_online()

    tablet.sees_scores(221, 61)
    tablet.confirm()
    game = desk.get(GAME)
    first, second, third, buzzer = map(
        datetime.fromisoformat, [*(hand["played_at"] for hand in game["hands"]), game["ends_at"]]
    )
    assert first < buzzer - timedelta(seconds=1) == second < buzzer <= third
    assert (game["ended_by"], game["confirmed"]) == ("time", ["ns", "ew"])
    assert_sound(tablet.page)


def test_the_game_and_its_unsent_hands_survive_a_reload_and_can_be_fixed(stage):
    desk, tablet = sit_down(stage)
    tablet.page.route("**/v1/**", lambda route: route.abort())
    tablet.play(ns=(7, 8), ew=(5, 5))
    tablet.bid(6, 6)

    tablet.page.reload()
    tablet.sees(AWKWARD_NAMES[3], "#scores")
    tablet.fix(ns=7, ew=6)
    tablet.take(ns=6, ew=None)
    tablet.save()
    tablet.sees_unsent(2)
    tablet.page.context.new_page().goto(tablet.page.url)

    tablet.sees_unsent(0)
    assert tricks(desk) == [[7], [6]]


def test_fixing_a_hand_whose_answer_was_lost_corrects_it(stage):
    desk, tablet = sit_down(stage)
    tablet.go_offline()
    tablet.play(ns=(7, 8), ew=(5, 5))
    post_hand(desk, 1, taken=8)
    tablet.fix(ns=7, ew=6)
    tablet.go_online()
    tablet.sees_scores(70, 51)

    tablet.fix(ns=8, ew=5)
    tablet.sees_scores(71, 50)
    assert tricks(desk) == [[8]]


def test_a_conflict_is_put_in_words_and_the_players_choose(stage):
    desk, tablet = sit_down(stage)
    for number, choice, sheet in [
        (1, "Use the one entered here", [[8]]),
        (2, "Keep the one on the sheet", [[8], [7]]),
        (3, "Both: they are different hands", [[8], [7], [7], [8]]),
    ]:
        tablet.bid(7, 4 + number)
        tablet.take(8, 5)
        post_hand(desk, number, taken=7)
        tablet.save()
        tablet.sees(f"Hand {number} was entered twice")
        tablet.sees("bid 7 and took 7", "#troubles")
        tablet.press(choice)
        tablet.sees(f"Hand {len(sheet) + 1}: bids")
        tablet.sees_unsent(0)
        assert tricks(desk) == sheet


def test_late_hands_go_to_their_own_game_after_the_table_has_moved_on(stage):
    desk, tablet = sit_down(stage)
    tablet.go_offline()
    tablet.play(ns=(7, 8), ew=(5, 5))
    tablet.bid(7, 5)
    tablet.take(7, 6)
    desk.post("/rounds/1/close", {"force": True})
    desk.post("/rounds/2/start")
    tablet.go_online()

    tablet.sees_round(2)
    tablet.sees("ended before this hand was saved")
    tablet.sees("Hand 1: bids")
    tablet.press("Enter it")
    tablet.save()
    tablet.sees("Hands 1, 2 are with the organizer")
    assert tricks(desk, kind="held") == [[8], [7]]
    assert tricks(desk, "/rounds/2/games/1") == []
    assert_sound(tablet.page)

    desk.post(f"{GAME}/held", {"reason": "Played in time"})
    expect(tablet.page.locator("#connection")).to_be_empty(timeout=20_000)


def test_a_hand_never_goes_to_teams_seated_since(stage):
    desk, tablet = sit_down(stage, teams=(1, 2))
    tablet.go_offline()
    tablet.play(ns=(7, 8), ew=(5, 5))
    seat(desk, 5, 6)
    tablet.go_online()

    tablet.sees("Hand 1 belongs to other teams")
    tablet.press("Call the director", within="#troubles")
    tablet.sees("The director has been called")
    assert tricks(desk) == []
    assert desk.get(GAME)["called_at"]


def test_an_illegal_bid_is_caught_before_play_or_else_when_its_hand_is_sent(stage):
    desk, tablet = sit_down(stage, preset="board")
    tablet.bid(3, 5)
    tablet.sees("a side bids at least 4", "#pad")
    tablet.go_offline()
    tablet.play(ns=(3, 8), ew=(5, 5))
    tablet.play(ns=(7, 7), ew=(5, 6))
    tablet.go_online()

    tablet.press("Fix it")
    tablet.bid(4, 5)
    tablet.press("Save the fix")
    tablet.sees_scores(114, 101)
    assert tricks(desk) == [[8], [7]]


def test_hands_wait_for_the_card_that_replaces_the_tables_own(stage):
    desk, tablet = sit_down(stage)
    desk.post("/tables/1/token")
    tablet.play(ns=(7, 8), ew=(5, 5))
    tablet.sees("card no longer works")
    tablet.sees("1 unsent hand is kept")

    tablet.page.fill("#new-link", stage.url + desk.table_link(1))
    tablet.press("Use this link")
    tablet.sees_scores(71, 50)


def test_a_first_hand_bids_itself_and_a_blind_nil_has_its_tricks_by_partner(stage):
    _, tablet = sit_down(stage, preset="classic", rules={"first_hand": {"bids_itself": True}})
    tablet.play(ns=(None, 8), ew=(None, 5))
    tablet.sees_scores(80, 50)

    tablet.page.click("#blind-ns-0")
    assert_sound(tablet.page)
    tablet.play(ns=((0, 6), (0, 6)), ew=((3, 4), None))
    tablet.sees_scores(80 + 200 + 60, 50 + 70)


def test_a_table_finishes_when_time_is_up_and_learns_where_to_go(stage):
    desk, tablet = sit_down(stage, rules={"buzzer": "stop"})
    post_hand(desk, 1, taken=8)
    run_out_the_clock(desk)
    tablet.finish()

    after = desk.get("/teams/4")["schedule"][1]
    tablet.sees(f"against {after['opponent']['name']}", ".destination >> nth=0")
    assert desk.get(GAME)["winner"] == "ns"
