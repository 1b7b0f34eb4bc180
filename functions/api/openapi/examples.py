"""The examples in the reference. They are a tournament and then a season, which a test plays in order."""

from dataclasses import dataclass, field
from typing import Any

from functions.api.replies import JSON

Json = dict[str, Any]


@dataclass(frozen=True)
class Example:
    """Every number in its path is 1: the first round, table, hand or team."""

    operation: str
    summary: str
    body: Json | None = None
    # Some of the reply's fields.
    reply: Json = field(default_factory=dict)


def _scores(ns: int, ew: int) -> Json:
    return {"ns": {"score": ns}, "ew": {"score": ew}}


_HAND = {"ns": {"bids": [4, 3], "tricks": [5, 3]}, "ew": {"bids": [6], "tricks": [5]}}

EXAMPLES = (
    Example("score", "Seven bid and eight taken, against a set", {"hands": [_HAND]}, _scores(71, -60)),
    Example(
        "preview_tournament",
        "What the usual rounds come to for sixteen teams",
        {"teams": 16},
        {"summary": "16 teams: 5 rounds; about 2 hours", "minutes": 120},
    ),
    Example(
        "create_tournament",
        "The classic rules, to 300. Keep the reply's `id` and `organizer_token`",
        {"name": "Spring Open", "preset": "classic", "rules": {"target": 300}},
        {"rules": {"target": 300, "seconds": None}},
    ),
    Example(
        "amend_tournament",
        "Add a clock, and play three rounds on three tables. The other rules stay",
        {"rules": {"seconds": 1200}, "stages": [{"draw": "random", "rounds": 3, "tables": 3}]},
        {"rules": {"target": 300, "seconds": 1200}, "last_round": 3},
    ),
    Example(
        "register_teams",
        "Four teams",
        {
            "teams": [
                {"name": "Aces", "players": ["Ann", "Bob"]},
                {"name": "Kings"},
                {"name": "Queens"},
                {"name": "Jacks"},
            ]
        },
        {"teams": [{"id": 1, "name": "Aces"}, {"id": 2}, {"id": 3}, {"id": 4}]},
    ),
    Example("amend_team", "Rename a team", {"name": "High Aces"}),
    Example(
        "sign_up",
        "A single. The reply has their own `token` and `url`",
        {"players": ["Cy"], "contact": "cy@example.org"},
        {"status": "accepted", "single": True},
    ),
    Example("amend_signup", "The first team has come, and paid", {"checked_in": True, "paid_cents": 2000}),
    Example("pair_singles", "By lot. An odd one out is kept", {"by_lot": True}, {"totals": {"accepted": 5}}),
    Example(
        "add_volunteer",
        "A scorer. The reply has the `token`",
        {"name": "Front desk", "role": "scorer"},
        {"id": 1, "role": "scorer"},
    ),
    Example("draw", "A draw that can be repeated", {"seed": "spring"}, {"seed": "spring"}),
    Example(
        "pair_round",
        "Seat the teams by their ids",
        {"games": [{"table": 1, "ns": 1, "ew": 2}, {"table": 2, "ns": 3, "ew": 4}]},
    ),
    Example("list_tables", "Each has its `token`", None, {"tables": [{"table": n} for n in (1, 2, 3)]}),
    Example("draw_qr_codes", "One link", {"links": ["https://example.org/spring-open"]}),
    Example("start_round", "Start the first round", None, {"number": 1, "status": "running"}),
    Example(
        "get_queue", "Both games have been called", None, {"playing": [{"at_table": 1}, {"at_table": 2}]}
    ),
    Example("place_game", "Move the game to the spare table", {"at_table": 3}, {"table": 1, "at_table": 3}),
    Example(
        "amend_table", "Call no more games to the table that it left", {"closed": True}, {"closed": True}
    ),
    Example("place_bids", "Before play", {"number": 1, "ns": {"bids": [4, 3]}, "ew": {"bids": [6]}}),
    Example(
        "record_hand",
        "North and South give a figure each, and East and West one for the side",
        {"number": 1, **_HAND},
        {**_scores(71, -60), "next_hand": 2},
    ),
    Example(
        "correct_hand",
        "East and West took six after all",
        {"ns": {"bids": [4, 3], "tricks": [4, 3]}, "ew": {"bids": [6], "tricks": [6]}, "reason": "Miscount"},
        _scores(70, 60),
    ),
    Example(
        "rule_on_game",
        "A penalty",
        {"kind": "penalty", "side": "ew", "points": 50, "reason": "Signalling"},
        {"game": _scores(70, 10)},
    ),
    Example("extend_round", "One more minute", {"seconds": 60}),
    Example("finish_game", "The organizer ends it", {"reason": "Both sides agreed"}, {"winner": "ns"}),
    Example("confirm_score", "One side agrees", {"side": "ns"}, {"confirmed": ["ns"]}),
    Example(
        "close_round",
        "End every game, and take five minutes",
        {"force": True, "break_seconds": 300},
        {"status": "closed"},
    ),
    Example("rule_on_team", "Ten points off", {"kind": "adjust", "points": -10, "reason": "Late to start"}),
    Example("get_standings", "After one round", None, {"final": False, "winners": []}),
    Example("get_events", "From the start. Send the reply's `cursor` as `after`", None, {"more": False}),
    Example(
        "add_webhook",
        "Hear of each finished game. Keep the reply's `secret`",
        {"url": "https://example.org/spades", "types": ["game.finished"]},
        {"types": ["spadeboard.game.finished"], "status": "active"},
    ),
    Example("send_test_event", "Try the receiver"),
    Example(
        "create_season",
        "A league of three rounds a night. Keep the reply's `id` and `organizer_token`",
        {"name": "Winter League", "settings": {"stages": [{"draw": "random", "rounds": 3}]}},
        {"scoring": {"by": "points"}},
    ),
    Example(
        "amend_season",
        "Score by places, and count each member's best six nights",
        {"scoring": {"by": "places", "places": [10, 7, 5], "best": 6}},
        {"scoring": {"best": 6}},
    ),
    Example(
        "add_members",
        "Two teams",
        {"members": [{"name": "Aces"}, {"name": "Kings"}]},
        {"members": [{"id": 1}, {"id": 2}]},
    ),
    Example("amend_member", "Name its players", {"players": ["Ann", "Bob"]}, {"name": "Aces"}),
    Example("start_night", "Both came", {"name": "Week 1", "members": [1, 2]}, {"status": "registering"}),
    Example("amend_night", "It was only practice", {"counts": False}, {"nights": [{"counts": False}]}),
)


def add_examples(operations: dict[str, Any]) -> None:
    for step, example in enumerate(EXAMPLES, 1):
        operation = operations[example.operation]
        shown = {"step": step, "summary": f"{example.summary}.", "body": example.body, "reply": example.reply}
        operation.setdefault("x-examples", []).append(shown)
        if example.body is not None:
            # Where other tools look for it.
            operation["requestBody"]["content"][JSON].setdefault("example", example.body)
