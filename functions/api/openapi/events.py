"""The type of each event's `data`. The feed passes stored events on as they are, so these only describe."""

from datetime import datetime
from typing import get_args

from pydantic import Field, create_model

from core.events import GameEventType, RoundEventType, TeamEventType, TeamName, TournamentEventType
from core.result import GameStatus
from core.seats import Side
from functions.api.openapi.schemas import Schema, reference, schemas_of
from functions.api.views.view import HIDDEN, MEMBERS, View
from functions.storage.cloud_events import BIDS_PLACED, TYPE_PREFIX, WEBHOOK_TEST


class RoundEventData(View):
    round: int
    version: int = Field(description="Of a round's events, the one with the highest is the latest.")
    ends_at: datetime | None


class TeamScore(View):
    team: TeamName
    members: list[TeamName] | None = Field(None, description=MEMBERS)
    score: int | None = Field(description="null if the game is hidden.")


class GameEventData(View):
    round: int
    table: int
    at_table: int | None = Field(None, description="Where it is played. Null while it waits to be called.")
    version: int = Field(description="Of a game's events, the one with the highest is the latest.")
    hidden: bool = Field(False, description=HIDDEN)
    status: GameStatus
    winner: Side | None
    ns: TeamScore
    ew: TeamScore
    side: Side | None = Field(None, description="With `game.confirmed`: the side that confirmed.")


class SideBids(View):
    bids: list[int]
    blind: list[bool]


class HandAsBid(View):
    number: int
    ns: SideBids
    ew: SideBids


class BidsEventData(GameEventData):
    hand: HandAsBid | None = Field(description="null if the game is hidden.")


class TeamEventData(View):
    team: TeamName | None = Field(description="Null if several teams changed.")


class TournamentEventData(View):
    pass


class WebhookTestEventData(View):
    webhook: int


class _CloudEvent(View):
    specversion: str
    id: str = Field(description="The same however often the event is delivered.")
    source: str
    time: datetime


# Without it, a generated client would fail on the whole feed once a new type is in it.
class UnknownEvent(_CloudEvent):
    """An event of a type that a later release adds. Pass over it."""

    type: str
    data: dict[str, object]


def _in_full(short_types: object) -> list[str]:
    return [TYPE_PREFIX + each for each in get_args(short_types)]


_KINDS: dict[str, tuple[list[str], type[View]]] = {
    "RoundEvent": (_in_full(RoundEventType), RoundEventData),
    "GameEvent": ([each for each in _in_full(GameEventType) if each != BIDS_PLACED], GameEventData),
    "BidsEvent": ([BIDS_PLACED], BidsEventData),
    "TeamEvent": (_in_full(TeamEventType), TeamEventData),
    "TournamentEvent": (_in_full(TournamentEventType), TournamentEventData),
    "WebhookTestEvent": ([WEBHOOK_TEST], WebhookTestEventData),
}


def event_schemas() -> dict[str, Schema]:
    schemas = schemas_of(UnknownEvent)
    for name, (types, data) in _KINDS.items():
        type_field = (str, Field(json_schema_extra={"enum": [*types]}))
        schemas |= schemas_of(create_model(name, __base__=_CloudEvent, type=type_field, data=(data, ...)))
    known = {each: reference(name)["$ref"] for name, (types, _) in _KINDS.items() for each in types}
    schemas["UnknownEvent"]["properties"]["type"]["not"] = {"enum": [*known]}
    schemas["EventView"] = {
        "description": "A CloudEvent, in the feed or sent to a webhook. Its `type` says what its `data` is.",
        "oneOf": [reference(name) for name in (*_KINDS, "UnknownEvent")],
        "discriminator": {"propertyName": "type", "mapping": known},
    }
    return schemas
