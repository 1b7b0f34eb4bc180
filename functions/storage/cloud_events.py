"""Events as the outside world sees them."""

from datetime import datetime
from typing import Any

from pydantic_core import to_jsonable_python

from core.events import Event, GameEvent, RoundEvent, TeamEvent, TeamScore, TournamentEvent
from core.hand import Figures, Hand
from core.tournament.tournament import Tournament
from core.tournament.visibility import Visibility

CloudEvent = dict[str, Any]

TYPE_PREFIX = "spadeboard."
BIDS_PLACED = TYPE_PREFIX + "bids.placed"
WEBHOOK_TEST = TYPE_PREFIX + "webhook.test"
_PLAY = {BIDS_PLACED, TYPE_PREFIX + "hand.recorded", TYPE_PREFIX + "hand.held"}


def cloud_event(tournament: Tournament, serial: str, event: Event) -> CloudEvent:
    """`serial` names the item that stored the event, and its number there."""
    return _envelope(tournament.id, serial, TYPE_PREFIX + event.type, event.at, _data(tournament, event))


def webhook_test_event(tournament: str, webhook: int, number: int, at: datetime) -> CloudEvent:
    return _envelope(tournament, f"w{webhook}-{number}", WEBHOOK_TEST, at, {"webhook": webhook})


def is_sent_unasked(event: CloudEvent) -> bool:
    """Bids double a game's events and change no score, so only a reader who asks for them gets them."""
    return bool(event["type"] != BIDS_PLACED)


def played_at_table(event: CloudEvent) -> int | None:
    """For bids and hands, which are most of a feed and concern no other table."""
    table: int | None = event["data"].get("at_table") if event["type"] in _PLAY else None
    return table


def as_seen(event: CloudEvent, visibility: Visibility) -> CloudEvent:
    """The feed stores every event whole, so a hidden game's result is taken out whenever it is read."""
    data = event["data"]
    # Format 1 has no `at_table`.
    if "ns" not in data or not visibility.hides_game(data["round"], data.get("at_table", data["table"])):
        return event
    sides = {side: data[side] | {"score": None} for side in ("ns", "ew")}
    bids = {"hand": None} if "hand" in data else {}
    return event | {"data": data | sides | bids | {"winner": None, "hidden": True}}


def _envelope(tournament: str, serial: str, type: str, at: datetime, data: dict[str, object]) -> CloudEvent:
    published: CloudEvent = to_jsonable_python(
        {
            "specversion": "1.0",
            "id": f"{tournament}-{serial}",
            "source": f"/v1/tournaments/{tournament}",
            "type": type,
            "time": at,
            "data": data,
        }
    )
    return published


def _data(tournament: Tournament, event: Event) -> dict[str, object]:
    match event:
        case RoundEvent():
            return {"round": event.round, "version": event.version, "ends_at": event.ends_at}
        case GameEvent():
            at_table = event.at_table if tournament.round(event.round).calling else event.table
            game = {
                "round": event.round,
                "table": event.table,
                "at_table": at_table,
                "version": event.version,
            }
            sides = {"ns": _side(tournament, event.ns), "ew": _side(tournament, event.ew)}
            whose = {"side": event.side} if event.side else {}
            bids = {"hand": _hand_as_bid(event.bids)} if event.bids else {}
            return {**game, "status": event.status, "winner": event.winner, **sides, **whose, **bids}
        case TeamEvent():
            return {"team": event.team}
        case TournamentEvent():
            return {}


def _side(tournament: Tournament, side: TeamScore) -> dict[str, object]:
    partners = tournament.roster.partners(side.members)
    members = {"members": partners} if partners else {}
    return {"team": tournament.roster.side(side.members), **members, "score": side.score}


def _hand_as_bid(hand: Hand) -> dict[str, object]:
    return {"number": hand.number, "ns": _bids(hand.ns), "ew": _bids(hand.ew)}


def _bids(figures: Figures) -> dict[str, object]:
    return {"bids": figures.bids, "blind": [figures.is_blind(each) for each in range(len(figures.bids))]}
