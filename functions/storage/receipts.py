"""Every write leaves a receipt in its own transaction.

A client's retry finds it by the idempotency key. A request whose write landed but timed out finds it too, key
or no key, and so never does its work twice.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256
from secrets import token_hex

from core.notice import Notice
from core.refusals import KeyReused
from functions.storage import keys
from functions.storage.codec import item_of
from infra.store.port import Key, Put

KEPT_FOR = timedelta(days=2)
WARNINGS_KEPT = 20


@dataclass(frozen=True, slots=True)
class RetryKey:
    """Hashes of an idempotency key with its method and path, and of what the request said."""

    key: str
    content: str

    @staticmethod
    def of(key: str, content: bytes) -> "RetryKey":
        return RetryKey(sha256(key.encode()).hexdigest()[:24], sha256(content).hexdigest()[:16])

    def of_holder(self, holder: str) -> "RetryKey":
        """Unlike the same key from anyone else."""
        return replace(self, key=f"{holder}-{self.key}")


@dataclass(frozen=True, slots=True)
class WriteResult:
    """What a write made: enough to answer it again."""

    tournament: str = ""
    season: str = ""
    # Or a season's members.
    teams: tuple[int, ...] = ()
    seed: str = ""
    rounds: tuple[int, ...] = ()
    # Of the ruling, the member of staff, the webhook or the sign-up.
    id: int = 0
    warnings: tuple[Notice, ...] = ()
    # False for a replay, and for a write that found its work already done.
    is_new: bool = True


@dataclass(frozen=True, slots=True)
class Receipt:
    retry: RetryKey
    request: str
    done: WriteResult


@dataclass(frozen=True, slots=True)
class IdempotentRequest:
    """One request, through all of its attempts."""

    tournament: str
    # From the caller's Idempotency-Key, if it sent one.
    client_key: RetryKey | None
    id: str = field(default_factory=lambda: token_hex(8))

    @property
    def retry(self) -> RetryKey:
        return self.client_key or RetryKey(self.id, "")

    @property
    def key(self) -> Key:
        return keys.receipt(self.tournament, self.retry.key)

    def receipt(self, done: WriteResult) -> Receipt:
        return Receipt(self.retry, self.id, replace(done, warnings=done.warnings[:WARNINGS_KEPT]))

    def receipt_item(self, done: WriteResult, now: datetime) -> Put:
        """The receipt as an item of its own."""
        return Put(item_of(self.key, 1, self.receipt(done), expires_at=int((now + KEPT_FOR).timestamp())))

    def result_in(self, receipt: Receipt) -> WriteResult:
        if receipt.retry != self.retry:
            raise KeyReused("This Idempotency-Key was used for a different request. Use a new key for each.")
        return receipt.done if receipt.request == self.id else replace(receipt.done, is_new=False)
