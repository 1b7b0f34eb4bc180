"""Events as the outside world sees them."""

from typing import Any

from pydantic_core import to_jsonable_python

from core.events import Event, GameEvent, RoundEvent, TeamEvent, TeamScore, TournamentEvent
from core.tournament.tournament import Tournament

CloudEvent = dict[str, Any]

TYPE_PREFIX = "spadeboard."


def cloud_event(tournament: Tournament, serial: str, event: Event) -> CloudEvent:
    """`serial` names the item that stored the event, and its number there."""
    published: CloudEvent = to_jsonable_python(
        {
            "specversion": "1.0",
            "id": f"{tournament.id}-{serial}",
            "source": f"/v1/tournaments/{tournament.id}",
            "type": TYPE_PREFIX + event.type,
            "time": event.at,
            "data": _data(tournament, event),
        }
    )
    return published


def _data(tournament: Tournament, event: Event) -> dict[str, object]:
    match event:
        case RoundEvent():
            return {"round": event.round, "version": event.version, "ends_at": event.ends_at}
        case GameEvent():
            game = {"round": event.round, "table": event.table, "version": event.version}
            sides = {"ns": _side(tournament, event.ns), "ew": _side(tournament, event.ew)}
            whose = {"side": event.side} if event.side else {}
            return {**game, "status": event.status, "winner": event.winner, **sides, **whose}
        case TeamEvent():
            return {"team": event.team}
        case TournamentEvent():
            return {}


def _side(tournament: Tournament, side: TeamScore) -> dict[str, object]:
    return {"team": tournament.roster.named(side.team), "score": side.score}
