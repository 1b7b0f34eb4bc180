"""The names in the stored format, read from the types themselves."""

from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from core.season.summary import NightSummary
from core.signups.book import Book
from functions.storage.day_log import DayEntries
from functions.storage.delivery_log import DeliveryLog
from functions.storage.export_file import ExportFile
from functions.storage.feed import FeedHead, FeedPage
from functions.storage.hall import DueGames, StoredHall
from functions.storage.live_results import LiveResults
from functions.storage.repository import Outline
from functions.storage.root import Outbox, StoredTournament
from functions.storage.season_file import SeasonFile
from functions.storage.season_token import SeasonToken
from functions.storage.seasons import StoredSeason
from functions.storage.sender_lease import SenderLease
from functions.storage.signup_inbox import Inbox
from functions.storage.unit_of_work import StoredGame
from functions.workers.publishing import Published
from functions.workers.relay_batch import RelayedCounts

STORED = (
    StoredTournament,
    Outline,
    Outbox,
    StoredGame,
    LiveResults,
    RelayedCounts,
    StoredHall,
    DueGames,
    FeedHead,
    FeedPage,
    Published,
    DeliveryLog,
    SenderLease,
    DayEntries,
    ExportFile,
    StoredSeason,
    SeasonToken,
    NightSummary,
    SeasonFile,
    Book,
    Inbox,
)


def stored_names():
    """For each type, its fields or, of an enumeration, its values. A fixed word is "field=word"."""
    names, waiting = {}, list(STORED)
    seen = set()
    while waiting:
        kind = waiting.pop()
        if not isinstance(kind, type):
            waiting += get_args(kind)
        elif kind not in seen:
            seen.add(kind)
            parts = _parts(kind)
            waiting += parts.values()
            words = [f"{name}={word}" for name, part in parts.items() for word in _words(part)]
            values = [each.value for each in kind] if issubclass(kind, Enum) else []
            if found := [*parts, *words, *values]:
                names[kind.__name__] = sorted({*names.get(kind.__name__, ()), *found})
    return dict(sorted(names.items()))


def _parts(kind):
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    hints = get_type_hints(kind) if is_dataclass(kind) else {}
    return {field.name: hints[field.name] for field in fields(kind)} if hints else {}


def _words(kind):
    return get_args(kind) if get_origin(kind) is Literal else ()
