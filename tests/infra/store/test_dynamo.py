"""What moto cannot show: the calls that are made, and the ways in which the real service fails."""

import pytest
from botocore.exceptions import ClientError
from botocore.stub import ANY

from infra import aws
from infra.backoff import BATCH_TRIES
from infra.failures import Conflict, Unavailable
from infra.store.dynamo import DynamoStore, key_from
from infra.store.port import Delete, Item, Key, Put

A, B = Key("spring", "a"), Key("spring", "b")
PUT_A, PUT_B = Put(Item(A, 1, 1, b"body")), Put(Item(B, 1, 1, b"body"))


@pytest.fixture
def dynamodb(scripted):
    return scripted("dynamodb")


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def store(dynamodb, pauses):
    return DynamoStore(dynamodb.client, "games", pauses.append)


def address(key):
    return {"pk": {"S": key.partition}, "sk": {"S": key.sort}}


def stored(key):
    return address(key) | {"version": {"N": "1"}, "format": {"N": "1"}, "body": {"B": b"body"}}


def expect_read(dynamodb, asked, found=(), unprocessed=()):
    def request(keys):
        return {"games": {"Keys": [address(key) for key in keys], "ConsistentRead": True}} if keys else {}

    reply = {"Responses": {"games": [stored(key) for key in found]}, "UnprocessedKeys": request(unprocessed)}
    dynamodb.add_response("batch_get_item", reply, {"RequestItems": request(asked)})


def cancel_transaction(dynamodb, reasons):
    fields = {"CancellationReasons": [{"Code": reason} for reason in reasons]}
    dynamodb.add_client_error("transact_write_items", "TransactionCanceledException", modeled_fields=fields)


def test_a_read_is_one_consistent_call(store, dynamodb, pauses):
    expect_read(dynamodb, [A, B], found=[B])
    assert store.read([A, B, A]) == {B: PUT_B.item}
    assert pauses == []


def test_unprocessed_keys_are_asked_for_again_after_a_pause(store, dynamodb, pauses):
    expect_read(dynamodb, [A, B], found=[A], unprocessed=[B])
    expect_read(dynamodb, [B], found=[B])
    assert store.read([A, B]) == {A: PUT_A.item, B: PUT_B.item}
    assert len(pauses) == 1


def test_a_key_that_stays_unprocessed_is_unavailable_and_not_missing(store, dynamodb, pauses):
    for _ in range(BATCH_TRIES):
        expect_read(dynamodb, [A], unprocessed=[A])
    with pytest.raises(Unavailable):
        store.read([A])
    assert pauses == sorted(pauses)
    assert sum(pauses) < 1


def test_a_query_is_consistent_and_goes_on_past_an_empty_page(store, dynamodb):
    request = {
        "TableName": "games",
        "ConsistentRead": True,
        "KeyConditionExpression": ANY,
        "ExpressionAttributeValues": ANY,
    }
    dynamodb.add_response("query", {"Items": [], "LastEvaluatedKey": address(A)}, request)
    dynamodb.add_response("query", {"Items": [stored(B)]}, request | {"ExclusiveStartKey": address(A)})
    assert store.query("spring") == [PUT_B.item]


@pytest.mark.parametrize(
    ("changes", "call"),
    [([PUT_A], "put_item"), ([Delete(A)], "delete_item"), ([PUT_A, Delete(B)], "transact_write_items")],
)
def test_only_a_write_of_several_changes_pays_for_a_transaction(store, dynamodb, changes, call):
    dynamodb.add_response(call, {})
    store.write(changes)
    dynamodb.assert_no_pending_responses()


@pytest.mark.parametrize(
    ("code", "status", "failure"),
    [
        ("TransactionConflictException", 400, Conflict),
        ("ProvisionedThroughputExceededException", 400, Unavailable),
        ("ThrottlingException", 400, Unavailable),
        ("RequestLimitExceeded", 400, Unavailable),
        ("InternalServerError", 500, Unavailable),
        ("AccessDeniedException", 400, ClientError),
    ],
)
def test_a_failed_write_says_whether_to_try_again(store, dynamodb, code, status, failure):
    dynamodb.add_client_error("put_item", code, http_status_code=status)
    with pytest.raises(failure):
        store.write([PUT_A])


@pytest.mark.parametrize(
    ("reasons", "failure"),
    [
        (["None", "TransactionConflict"], Conflict),
        (["ThrottlingError", "ConditionalCheckFailed"], Conflict),
        (["None", "ThrottlingError"], Unavailable),
        (["ProvisionedThroughputExceeded", "None"], Unavailable),
        (["ValidationError", "None"], ClientError),
    ],
)
def test_a_cancelled_transaction_is_judged_by_its_reasons(store, dynamodb, reasons, failure):
    cancel_transaction(dynamodb, reasons)
    with pytest.raises(failure):
        store.write([PUT_A, PUT_B])


def test_a_transaction_that_may_yet_land_is_unavailable(store, dynamodb):
    dynamodb.add_client_error("transact_write_items", "TransactionInProgressException")
    with pytest.raises(Unavailable):
        store.write([PUT_A, PUT_B])


def test_throttled_reads_are_unavailable(store, dynamodb):
    dynamodb.add_client_error("batch_get_item", "ThrottlingException")
    dynamodb.add_client_error("query", "ThrottlingException")
    with pytest.raises(Unavailable):
        store.read([A])
    with pytest.raises(Unavailable):
        store.query("spring")


def test_only_writes_of_watched_items_reach_the_relay(stack):
    store = DynamoStore(aws.client("dynamodb"), stack.environ["TABLE_NAME"])
    store.write([Put(Item(A, 1, 1, b"\xff", watched=True)), PUT_B])
    with pytest.raises(Conflict):
        store.write([Put(Item(A, 2, 1, b"", watched=True)), PUT_B])
    first = stack.stream_event()["Records"]
    store.write([Put(Item(A, 2, 1, b"", watched=True))])
    store.write([Delete(A)])
    records = first + stack.stream_event()["Records"]

    assert [(each["eventName"], key_from(each["dynamodb"]["Keys"])) for each in records] == [
        ("INSERT", A),
        ("MODIFY", A),
    ]
    assert first[0]["dynamodb"]["NewImage"]["body"] == {"B": "/w=="}
    assert len({each["dynamodb"]["SequenceNumber"] for each in records}) == 2
    assert stack.stream_event() is None
