"""The API's limits, laid over the schema that pydantic derives from the core's values.

The core's values carry no limits, since each request is held to them on its way in, and a file has come by no
such way. Limits on the types themselves would apply to the store too, and could shut out a tournament that an
earlier release accepted. A field that is not named here still gets the limits of its type.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic_core import SchemaValidator, core_schema

from core import limits
from core.day_log.entry import MAX_TEXT
from core.text_patterns import POOL_NAME
from functions.storage.codec import adapter

Limits = dict[str, Any]

# Stands in for a field that is left out, and fails as any type. Pydantic's own fault for a missing field
# holds a copy of the object that lacks it, which may be the whole file.
MISSING = object()

_OF_TYPE: dict[str, Limits] = {
    "int": {"ge": -(10**9), "le": 10**9},
    "str": {"max_length": limits.MAX_REASON},
    **{kind: {"fail_fast": True} for kind in ("tuple", "list", "frozenset", "dict")},
    "timedelta": {"ge": timedelta(), "le": timedelta(days=3_650)},
    "datetime": {
        "tz_constraint": "aware",
        "ge": datetime(1970, 1, 1, tzinfo=UTC),
        "le": datetime(3000, 1, 1, tzinfo=UTC),
    },
}


def _between(least: int, most: int) -> dict[str, Limits]:
    return {"int": {"ge": least, "le": most}}


def _up_to(most: int) -> dict[str, Limits]:
    return {"tuple": {"max_length": most}}


def _one_line(most: int) -> dict[str, Limits]:
    return {"str": {"max_length": most, "pattern": r"^\P{Cc}*$"}}


_LEGIBLE = r"^\P{Cc}*[^\s\p{Cc}\p{Cf}]\P{Cc}*$"
_NAME: dict[str, Limits] = {"str": {"max_length": limits.MAX_NAME, "pattern": _LEGIBLE}}
_NUMBER = _between(1, 1_000_000)
_TABLE = _between(1, limits.MAX_TABLE)
_POINTS = _between(-limits.MAX_POINTS, limits.MAX_POINTS)

# By "Type.field", or by the field alone in whatever type has it.
_OF_FIELD: dict[str, dict[str, Limits]] = {
    **dict.fromkeys(("name", "group", "player", "substitute", "offence", "monitor_name"), _NAME),
    **dict.fromkeys(("id", "number", "Penalty.hand"), _NUMBER),
    **dict.fromkeys(("table", "at_table", "fixed_table", "vacated"), _TABLE),
    **dict.fromkeys(("Adjust.points", "PaperResult.ns", "PaperResult.ew"), _POINTS),
    **dict.fromkeys(("version", "dropped_version"), _between(0, 10**8)),
    **dict.fromkeys(("bids", "tricks", "blind"), _between(-999, 999) | _up_to(4)),
    **dict.fromkeys(("ns_partner", "ew_partner", "partner", "excused"), _NUMBER),
    "Adjust.wins": _between(-limits.MAX_ROUNDS, limits.MAX_ROUNDS),
    "Round.bracket_round": _between(0, limits.MAX_ROUNDS),
    "Tiebreak.lapses_at_round": _between(1, limits.MAX_ROUNDS),
    "Ruling.other_rounds": _between(1, limits.MAX_ROUNDS) | _up_to(limits.MAX_ROUNDS),
    "last_id": _between(0, 900_000),
    "ExtraTime.seconds": _between(1, limits.MAX_SECONDS),
    **dict.fromkeys(("Calling.seat_seconds", "Calling.turn_seconds"), _between(0, limits.MAX_SECONDS)),
    "ClockChange.seconds": _between(-limits.MAX_SECONDS, limits.MAX_SECONDS),
    # The last pause can always be ended.
    "Calling.changes": _up_to(limits.MAX_CLOCK_CHANGES + 1),
    **dict.fromkeys(("first_change", "end_of_changes", "clock_changes", "seconds_left"), _between(0, 10**9)),
    "Forfeit.sides": {"tuple": {"min_length": 1, "max_length": 2}},
    "players": _NAME | _up_to(2),
    "entry_id": {"str": {"max_length": limits.MAX_ENTRY_ID}},
    "DayEntry.text": {"str": {"max_length": MAX_TEXT}},
    "Hand.plays": {"str": {"max_length": 8}, **_up_to(104)},
    # A tablet's clock may say anything.
    "Hand.played_at": {"datetime": {"ge": datetime.min.replace(tzinfo=UTC)}},
    "Roster.teams": _up_to(limits.MAX_TEAMS),
    **dict.fromkeys(("Round.left_out", "Round.entrants", "Round.through"), _up_to(limits.MAX_TEAMS)),
    **dict.fromkeys(("Round.beaten", "Round.buy_backs"), _up_to(limits.MAX_TEAMS)),
    "BuyBackOffer.slot": _NAME,
    "Pools.members": _up_to(limits.MAX_TEAMS),
    **dict.fromkeys(("Team.seed", "Registration.seed"), _between(1, limits.MAX_TEAMS)),
    "Team.pool": {"str": {"pattern": POOL_NAME}},
    "Tournament.closed_tables": _TABLE | _up_to(limits.MAX_TABLE),
    "Tournament.held_back": _up_to(limits.MAX_GAMES),
    "Tournament.rounds": _up_to(limits.MAX_ROUNDS),
    "RulingBook.rulings": _up_to(limits.MAX_RULINGS),
    **dict.fromkeys(("Registration.id", "Amendment.id"), _between(1, limits.SIGNUP_IDS[-1])),
    "SignupChange.number": _between(1, 10**9),
    "contact": _one_line(limits.MAX_CONTACT),
    **dict.fromkeys(("Registration.note", "Amendment.note"), _one_line(limits.MAX_NOTE)),
    "paid_cents": _between(0, limits.MAX_CENTS),
    # Teams that are typed do not count against the limit.
    "ArchivedSignups.registrations": _up_to(2 * limits.MAX_SIGNUPS),
    "ArchivedSignups.changes": _up_to(2 * limits.MAX_SIGNUPS),
    "Staff.volunteers": _up_to(limits.MAX_STAFF),
    # A full log still takes the entries that end its game.
    "GameLog.entries": _up_to(2 * limits.MAX_LOG_ENTRIES),
}


def limited(kind: type) -> SchemaValidator:
    applied: set[str] = set()
    schema = _limited(adapter(kind).core_schema, "", "", applied)
    if unused := _OF_FIELD.keys() - applied:
        raise LookupError(f"These limits fit no field. Has one been renamed? {sorted(unused)}")
    return SchemaValidator(schema)


def _limited(schema: Any, owner: str, field: str, applied: set[str]) -> Any:
    if isinstance(schema, list):
        return [_limited(each, owner, field, applied) for each in schema]
    # Settings are models, and have limits of their own.
    if not isinstance(schema, dict) or schema.get("type") == "model":
        return schema
    kind = str(schema.get("type"))
    owner = schema["dataclass_name"] if kind == "dataclass-args" else owner
    field = schema["name"] if kind == "dataclass-field" else field
    name = f"{owner}.{field}" if f"{owner}.{field}" in _OF_FIELD else field
    own = _OF_FIELD.get(name, {})
    if kind in own:
        applied.add(name)
    inner: Any = {key: _limited(value, owner, field, applied) for key, value in schema.items()}
    inner |= _OF_TYPE.get(kind, {}) | own.get(kind, {})
    if kind == "dataclass-field" and inner["schema"]["type"] != "default":
        inner["schema"] = core_schema.with_default_schema(
            inner["schema"], default_factory=lambda: MISSING, validate_default=True
        )
    return core_schema.no_info_after_validator_function(_in_utc, inner) if kind == "datetime" else inner


def _in_utc(time: datetime) -> datetime:
    return time.astimezone(UTC)
