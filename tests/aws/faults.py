"""What AWS does on a bad day, and moto never does.

An error here is what a function sees once the SDK has used up its own tries.
"""

from collections import Counter
from random import Random

from botocore.exceptions import ClientError, ReadTimeoutError

from tests.aws.cloud import WRITES, Weather
from tests.support.interleaving import Crash

SENDS = {"SendMessage", "SendMessageBatch", "PutEvents"}


def throttling(call, send):
    if call.operation == "TransactWriteItems":
        raise _cancelled(call, "ThrottlingError")
    codes = {"dynamodb": "ProvisionedThroughputExceededException", "sqs": "RequestThrottled"}
    raise _error(call, codes.get(call.service, "ThrottlingException"))


def conflict(call, send):
    if call.operation == "TransactWriteItems":
        raise _cancelled(call, "TransactionConflict")
    raise _error(call, "TransactionConflictException")


def lands_but_times_out(call, send):
    send(call.params)
    raise ReadTimeoutError(endpoint_url=call.service)


def lands_and_is_sent_again(call, send):
    """The SDK's own retry after a time-out, which meets its first try's work."""
    send(call.params)
    return send(call.params)


def crash(call, send):
    send(call.params)
    raise Crash


def unprocessed_keys(call, send):
    [(table, request)] = call.params["RequestItems"].items()
    first, *rest = request["Keys"]
    reply = send({"RequestItems": {table: request | {"Keys": rest}}}) if rest else {"Responses": {}}
    return reply | {"UnprocessedKeys": {table: request | {"Keys": [first]}}}


def short_page(call, send):
    return send(call.params | {"Limit": 1})


def failed_entry(call, send):
    rest = call.params["Entries"][1:]
    sent = send({"Entries": rest})["Entries"] if rest else []
    return {"FailedEntryCount": 1, "Entries": [{"ErrorCode": "InternalFailure"}, *sent]}


def repeated_records(records, random):
    return [records + records[:1], records]


def interleaved_records(records, random):
    """Each on a shard of its own, so that a transaction's records come apart."""
    return [[record] for record in random.sample(records, len(records))]


def early_timer(seconds):
    return [seconds // 2]


def late_timer(seconds):
    """So late that the two-minute warning comes after the buzzer."""
    return [seconds + 130]


def repeated_timer(seconds):
    return [seconds, seconds + 1]


# The operations that each can befall. A crash after a read leaves what one after the call before it does.
CALL_FAULTS = {
    throttling: WRITES | SENDS | {"BatchGetItem", "Query", "GetSecretValue"},
    conflict: WRITES,
    lands_but_times_out: WRITES | SENDS,
    lands_and_is_sent_again: WRITES | SENDS,
    crash: WRITES | SENDS,
    unprocessed_keys: {"BatchGetItem"},
    short_page: {"Query"},
    failed_entry: {"PutEvents"},
}
STREAM_FAULTS = (repeated_records, interleaved_records)
TIMER_FAULTS = (early_timer, late_timer, repeated_timer)
FAULTS = (*CALL_FAULTS, *STREAM_FAULTS, *TIMER_FAULTS)


class Storm(Weather):
    """Strikes once at each place in the code, which it knows by the errand and the calls made so far."""

    def __init__(self, *faults, seed=0):
        self.struck = Counter()
        self.victims = set()
        self._faults = faults
        self._random = Random(seed)
        self._places = set()

    def call(self, invocation, call, send):
        place = (invocation.function, invocation.prepared, *(each.operation for each in invocation.calls))
        possible = [
            fault
            for fault, operations in CALL_FAULTS.items()
            if call.operation in operations and (fault, place) not in self._places
        ]
        # Once an invocation, since the calls of its own retry would make new places without end.
        if invocation.is_spoiled or not (fault := self._pick(possible)):
            return send(call.params)
        invocation.is_spoiled = True
        self._places.add((fault, place))
        self.victims.add(invocation.function)
        return fault(call, send)

    def batches(self, records):
        fault = self._pick(STREAM_FAULTS) if len(records) > 1 else None
        return fault(records, self._random) if fault else [records]

    def delays(self, seconds):
        # Only long delays, so that a chain of early or repeated timers comes to an end.
        fault = self._pick(TIMER_FAULTS) if seconds > 150 else None
        return fault(seconds) if fault else [seconds]

    def _pick(self, possible):
        """One of those that have struck least, so that all get a turn."""
        faults = [fault for fault in possible if fault in self._faults]
        if not faults:
            return None
        fault = min(self._random.sample(faults, len(faults)), key=self.struck.__getitem__)
        self.struck[fault] += 1
        return fault


def _error(call, code, **more):
    return ClientError(
        {"Error": {"Code": code}, "ResponseMetadata": {"HTTPStatusCode": 400}, **more}, call.operation
    )


def _cancelled(call, reason):
    reasons = [{"Code": "None"} for _ in call.params["TransactItems"][1:]] + [{"Code": reason}]
    return _error(call, "TransactionCanceledException", CancellationReasons=reasons)
