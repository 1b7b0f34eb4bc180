"""Every write leaves a receipt in its own transaction.

A client's retry finds it by the idempotency key. A request whose write landed but timed out finds it too, key
or no key, and so never does its work twice.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from secrets import token_hex

from core.notice import Notice
from core.refusals import KeyReused
from functions.services.context import Call, RetryKey
from functions.storage import keys
from functions.storage.codec import item_of
from infra.store.port import Key, Put

KEPT_FOR = timedelta(days=2)
WARNINGS_KEPT = 20


@dataclass(frozen=True, slots=True)
class Done:
    """What a write made: enough to answer it again."""

    tournament: str = ""
    teams: tuple[int, ...] = ()
    seed: str = ""
    rounds: tuple[int, ...] = ()
    # Of the ruling, the member of staff or the webhook.
    id: int = 0
    warnings: tuple[Notice, ...] = ()
    # False for a replay, and for a write that found its work already done.
    is_new: bool = True


@dataclass(frozen=True, slots=True)
class Receipt:
    retry: RetryKey
    request: str
    done: Done


@dataclass(frozen=True, slots=True)
class Ticket:
    """One request, through all of its attempts."""

    call: Call
    request: str = field(default_factory=lambda: token_hex(8))

    @property
    def retry(self) -> RetryKey:
        return self.call.retry or RetryKey(self.request, "")

    @property
    def key(self) -> Key:
        return keys.receipt(self.call.tournament, self.retry.key)

    def receipt(self, done: Done) -> Receipt:
        return Receipt(self.retry, self.request, replace(done, warnings=done.warnings[:WARNINGS_KEPT]))

    def filed(self, done: Done, now: datetime) -> Put:
        """The receipt as an item of its own."""
        return Put(item_of(self.key, 1, self.receipt(done), expires_at=int((now + KEPT_FOR).timestamp())))

    def answer_from(self, receipt: Receipt) -> Done:
        if receipt.retry != self.retry:
            raise KeyReused("This Idempotency-Key was used for a different request. Use a new key for each.")
        return receipt.done if receipt.request == self.request else replace(receipt.done, is_new=False)
