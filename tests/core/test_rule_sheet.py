from itertools import combinations
from typing import get_args

import pytest
from pydantic import BaseModel

from core.presets import preset
from core.rule_sheet import rule_sheet
from core.settings import Rules, Settings, Stage, StandingsRules, house_rules
from core.settings.stages import Draw
from core.settings.standings import RankingKeyName

BASE = preset("base")
OPEN_PLAY, EIGHT_PM = {"draw": "open_play", "tables": 4}, "2027-03-06T20:00:00-05:00"

# For each key, values that are all scored differently from one another and from the default.
RULES = {
    "target": [None, 500],
    "seconds": [None, 1201],
    "buzzer": ["stop"],
    "tie": ["extra_hand"],
    "max_hands": [1, 8],
    "min_hands": [2, 3],
    "min_hands_for": [],  # It needs `min_hands`, and has a test of its own.
    "break_seconds": [60, 300],
    "higher_bid": ["last_hand", "whole_game"],
    "too_many_books": [{"bags": 4}],
    "first_lead": ["two_of_clubs", "lowest_club"],
    "notes": [["No phones."], ["No phones.", "No food."]],
    "floor": [0, 200, -200],
    "set_limit": [{"total": 2}],
    "min_team_bid": [1, 4],
    "forbidden_bids": [[9], [9, 11]],
    "min_table_bid": [10, 11],
    "set": ["zero"],
    "bag_points": [0],
    "bag_penalty": [{}],
    "nil": [{}],
    "contracts": [[{"bids": [10, 13], "made": 200}]],
    "boston": [{"wins": True}],
    "first_hand": [{"bids_itself": True}],
    "deck": [{"top_trumps": ["D2"]}],
    "spade_lead": ["any_time"],
    "penalties": [None, {"renege": [{}]}, {"renege": [{}, {"set": True}]}, {"talking": [{}]}],
}
STANDINGS = {
    "win_bonus": [0, 100],
    "bye": [0, 200, -200],
    "ranking": [*([key] for key in get_args(RankingKeyName)), ["wins", "points"], ["points", "wins"]],
}
# For each rule of several figures: how it sits in the rules, and values for each of its own keys.
PARTS = {
    house_rules.SetLimit: (
        lambda part: {"set_limit": {"total": 9, "in_a_row": 9} | part},
        {"total": [None, 2], "in_a_row": [None, 2]},
    ),
    house_rules.BagPenalty: (lambda part: {"bag_penalty": part}, {"every": [5], "points": [0, 50]}),
    house_rules.TooManyBooks: (
        lambda part: {"too_many_books": {"double_bid": True, "bags": 4} | part},
        {"double_bid": [False], "bags": [None, 3]},
    ),
    house_rules.Nil: (
        lambda part: {"nil": part},
        {"points": [50], "blind_points": [0, 200], "failed_tricks": ["help", "ignored"]},
    ),
    house_rules.Contract: (
        lambda part: {"contracts": [{"bids": [6, 13]} | part]},
        {"bids": [[6, 6], [7, 13]], "blind": [True], "behind": [50, 100], "made": [0, 20], "set": [0, -20],
         "made_per_book": [0, 20], "set_per_book": [0, -20]},
    ),
    house_rules.Boston: (lambda part: {"boston": part}, {"points": [0, 250], "wins": [True]}),
    house_rules.FirstHand: (lambda part: {"first_hand": part}, {"bids_itself": [True], "min_books": [3, 4]}),
    house_rules.AlteredDeck: (
        lambda part: {"deck": {"top_trumps": ["XB", "XL"], "without": ["C2", "H2"]} | part},
        {"top_trumps": [["XL", "XB"], ["XB", "XL", "S2"]], "without": [["D2", "H2"]]},
    ),
    house_rules.PenaltyStep: (
        lambda part: {"penalties": {"renege": [{"books": 1} | part]}},
        {"points": [30, 50], "books": [0, 3], "to_opponents": [True], "set": [True], "opponents_make": [True],
         "forfeit": [True], "disqualify": [True], "monitor": [True]},
    ),
}  # fmt: skip


def sheet(rules=None, standings=None, stages=None):
    given = Settings.model_validate(
        {"rules": rules or {}, "standings": standings or {}, "stages": stages or BASE.stages}
    )
    return rule_sheet("Open", BASE.changed(given.rules, given.standings, given.stages)).text


def read_alike(write, values):
    """The pairs of settings that give the same sheet."""
    changes = [{}, *({key: value} for key in values for value in values[key])]
    sheets = [(change, write(change)) for change in changes]
    return [(one, other) for (one, text), (other, same) in combinations(sheets, 2) if text == same]


def test_every_key_of_the_rules_changes_the_sheet():
    assert RULES.keys() == Rules.model_fields.keys()
    assert read_alike(sheet, RULES) == []


def test_every_key_of_the_standings_changes_the_sheet():
    assert STANDINGS.keys() == StandingsRules.model_fields.keys()
    assert read_alike(lambda change: sheet(standings=change), STANDINGS) == []


@pytest.mark.parametrize(
    "rule",
    [
        each
        for each in vars(house_rules).values()
        if isinstance(each, type) and issubclass(each, BaseModel) and each.model_fields
    ],
)
def test_every_key_within_a_rule_changes_the_sheet(rule):
    as_rules, values = PARTS[rule]
    assert values.keys() == rule.model_fields.keys()
    assert read_alike(lambda part: sheet(as_rules(part)), values) == []


def with_second_stage(change, rules=None):
    return sheet(rules, stages=[{"draw": "random"}, {"draw": "random"} | change])


def test_every_key_of_a_stage_changes_the_sheet():
    values = {
        "draw": [
            draw for draw in get_args(Draw) if draw not in ("random", "open_play", "rotating", "progressive")
        ],
        "rounds": [1, 3],
        "rematches": [True],
        "carry": [False],
        "teams": [4, 8],
        "rules": [{key: value} for key in RULES for value in RULES[key]],
    }
    assert read_alike(with_second_stage, values) == []
    # The other keys need a certain draw, or another key.
    within = [
        (
            {"draw": "single_elimination", "best_of": 3},
            {
                "best_of": [1, 5],
                "match_by": ["total"],
                "final": [{"best_of": 1}, {"best_of": 5}, {"rules": {"target": 777}}],
                "third_place": [True],
                "consolation": [True],
            },
        ),
        ({"draw": "double_elimination", "buy_back": True}, {"buy_back": [False], "buy_back_until": [1, 2]}),
        ({}, {"pools": [2, 3], "per_pool": [1, 2]}),
        ({"tables": 4}, {"tables": [None, 1], "seat_seconds": [0, 60], "turn_seconds": [0, 30]}),
        ({"draw": "double_elimination", "buy_back": True, "tables": 4}, {"buy_back_seconds": [0, 60]}),
        (OPEN_PLAY | {"seconds": 3600}, {"seconds": [7200], "pair": ["any"], "max_losses": [1, 2]}),
        (OPEN_PLAY | {"until": EIGHT_PM}, {"until": ["2027-03-06T20:00:30-05:00", "2027-03-06T20:00:00Z"]}),
    ]
    for stage, own in within:
        first, second = {"draw": "random", "pools": 4}, {"draw": "random"} | stage
        assert read_alike(lambda change, a=first, b=second: sheet(stages=[a, b | change]), own) == []
    assert set(values).union(*(own for _, own in within)) == Stage.model_fields.keys()


def test_a_later_stage_says_only_how_it_differs():
    text = with_second_stage(
        {"draw": "single_elimination", "rules": {"target": 500, "floor": None}}, {"floor": 0}
    )
    assert (
        "In stage 2, these come before the rules below\n"
        "- End a hand in the lead with 500 points or more, and you win.\n"
        '- This does not apply: "End a hand behind with 0 points or less, and you lose."\n'
        "- A game cannot end level: play one more hand, and another, until someone is ahead.\n\n"
    ) in text


def test_open_plays_deadline_is_given_on_the_halls_own_clock():
    text = sheet(stages=[OPEN_PLAY | {"until": EIGHT_PM}])
    assert "No game is called after 20:00 (UTC-05:00) on 6 March 2027." in text


def test_a_tournament_that_is_all_knockout_has_no_ties():
    assert "is a tie" in sheet()
    assert "is a tie" not in sheet(stages=[{"draw": "double_elimination"}])


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"seconds": 3661}, "A round lasts 1 hour, 1 minute and 1 second."),
        ({"floor": -200}, "End a hand behind with minus 200 points or less, and you lose."),
        (
            {"min_hands": 3, "min_hands_for": "every_ending"},
            "No game ends, in any of these ways, until it has had 3 hands.",
        ),
        (
            {"too_many_books": {"double_bid": True, "bags": 4}},
            "Take at least twice your bid or 4 books over your bid in one hand, and you are also set.",
        ),
        ({"forbidden_bids": [11, 9]}, "A side may not bid exactly 9 or 11."),
        (
            {"contracts": [{"bids": [10, 13], "made": 200, "set": -100}]},
            "A bid of 10 to 13 wins 200 points if made, with no bags, and loses 100 points if set.",
        ),
        (
            {"penalties": {"talking": [{}, {"books": 1}, {"forfeit": True}]}},
            "For talking, the first time, you get a warning; the second time, you lose 1 book; "
            "after that, you forfeit the game.",
        ),
    ],
)
def test_a_rule_reads_as_a_player_would_say_it(rules, words):
    assert words in sheet(rules)


def test_an_untimed_game_has_no_buzzer():
    assert "buzzer" not in sheet({"seconds": None, "min_hands": 3})


def test_an_untimed_stage_says_only_that_there_is_no_clock():
    text = with_second_stage({"rules": {"seconds": None}}, {"min_hands": 3})
    assert "rules below\n- There is no clock.\n\n" in text


def test_seeds_are_by_lot_in_a_first_stage_and_by_the_standings_later():
    knockout = {"draw": "single_elimination"}
    assert "Seeds are drawn by lot, after any that the organizer sets. " in sheet(stages=[knockout])
    assert "Seeds follow the standings. " in with_second_stage(knockout)


def test_a_knockout_alone_does_not_call_a_bye_a_win():
    knockout = {"draw": "single_elimination"}
    assert "A bye counts as a win" not in sheet(stages=[knockout])
    assert "A bye counts as a win" in with_second_stage(knockout)
