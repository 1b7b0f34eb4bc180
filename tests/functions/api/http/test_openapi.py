"""What generated clients and readers of the reference rely on. `make clients` runs the real generators."""

import json
import re
from collections import defaultdict
from contextlib import closing
from urllib.parse import urlencode

import pytest
from jsonschema_rs import ValidationError

from core.presets import PRESETS
from core.refusals import WrongState
from functions.storage.subscriptions import EVENT_TYPES
from tests.support.contract import check_against, check_conflict, check_event, operations, spec
from tests.support.hall import Hall

JSON = "application/json"
# They need a laptop, a file, or a hand that came too late.
WITH_NO_EXAMPLE = {
    "accept_held",
    "choose_network",
    "draw_lots",
    "import_season",
    "import_tournament",
    "note_printed_cards",
    "set_second_backup_folder",
}


def schemas():
    return spec()["components"]["schemas"]


def parts_of(value):
    yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts_of(each)


def with_defaults(value, schema):
    """As a client would send it that spelled out every documented default."""
    if "$ref" in schema:
        return with_defaults(value, schemas()[schema["$ref"].rpartition("/")[2]])
    for choice in schema.get("anyOf", []):
        value = with_defaults(value, choice)
    if tagged := schema.get("discriminator"):
        return with_defaults(value, {"$ref": tagged["mapping"][value[tagged["propertyName"]]]})
    if isinstance(value, list) and "items" in schema:
        return [with_defaults(each, schema["items"]) for each in value]
    if isinstance(value, dict) and (fields := schema.get("properties")):
        defaults = {name: field["x-default"] for name, field in fields.items() if "x-default" in field}
        return defaults | {name: with_defaults(each, fields[name]) for name, each in value.items()}
    return value


def query_defaults(operation):
    defaults = {each["name"]: each["schema"].get("default") for each in operation["parameters"]}
    return {name: json.dumps(value).strip('"') for name, value in defaults.items() if value is not None}


def play_examples(hall, spelled_out=False):
    """Gives each example with its operation and its reply."""
    steps = [(each, *route) for route in operations() for each in route[2].get("x-examples", [])]
    made, tokens = {}, {}
    for example, method, path, operation in sorted(steps, key=lambda step: step[0]["step"]):
        address, body = path.format_map(defaultdict(lambda: 1, made)), example["body"]
        client = next((hall.admin.using(tokens[kind]) for kind in made if f"{{{kind}}}" in path), hall.admin)
        if spelled_out:
            address += f"?{urlencode(query_defaults(operation))}"
            body = body and with_defaults(body, operation["requestBody"]["content"][JSON]["schema"])
        reply = client.send(method, address, body).ok()
        if "organizer_token" in reply.json:
            kind = path.rpartition("/")[2].removesuffix("s")
            made[kind], tokens[kind] = reply["id"], reply["organizer_token"]
        hall.settle()
        yield example, operation, reply


def part_like(shown, whole):
    if isinstance(shown, dict):
        return {name: part_like(each, whole[name]) for name, each in shown.items()}
    if isinstance(shown, list):
        return [part_like(*pair) for pair in zip(shown, whole, strict=True)]
    return whole


def test_every_example_fits_its_schemas_and_gets_the_reply_that_it_shows(hall):
    played = set()
    for example, operation, reply in play_examples(hall):
        played.add(operation["operationId"])
        assert part_like(example["reply"], reply.json) == example["reply"], example["summary"]
        check_against(operation["responses"][str(reply.status)]["content"][JSON]["schema"], reply.json)
        if example["body"]:
            check_against(operation["requestBody"]["content"][JSON]["schema"], example["body"])
    with_body = {operation["operationId"] for *_, operation in operations() if "requestBody" in operation}
    assert with_body - played == WITH_NO_EXAMPLE


def test_sending_the_documented_defaults_is_the_same_as_leaving_them_out():
    def replies(spelled_out):
        with closing(Hall()) as hall:
            texts = [reply.content.decode() for *_, reply in play_examples(hall, spelled_out)]
        by_chance = r'"(\w*token|secret|url|cursor|event_id)":"[^"]*"|\b[0-9a-z]{16}\b|"id":\d{10}'
        return [re.sub(by_chance, "", text) for text in texts]

    assert replies(spelled_out=True) == replies(spelled_out=False)


@pytest.mark.parametrize("preset", PRESETS)
def test_no_documented_default_overwrites_a_setting(hall, preset):
    organizer = hall.tournament(0, preset=preset, standings={"win_bonus": 7, "bye": 9, "ranking": ["wins"]})
    before = organizer.get().json
    organizer.patch("", with_defaults({"rules": {}, "standings": {}}, schemas()["TournamentPatch"])).ok()
    assert organizer.get().json == before
    assert with_defaults({}, schemas()["GivenRules"]) == with_defaults({}, schemas()["TeamPatch"]) == {}


@pytest.mark.parametrize("keyword", ["default", "patternProperties"])
def test_no_schema_has_a_keyword_that_generators_misread(keyword):
    assert [part for part in parts_of(schemas()) if isinstance(part, dict) and keyword in part] == []


def test_no_choice_among_several_is_a_const():
    unions = [part["anyOf"] for part in parts_of(schemas()) if isinstance(part, dict) and "anyOf" in part]
    assert [choice for union in unions for choice in union if "const" in choice] == []


def test_a_true_default_is_told_in_words():
    assert schemas()["BagPenalty"]["properties"]["every"]["description"].endswith("By default `10`.")


def test_every_type_of_event_has_a_schema():
    assert set(EVENT_TYPES) <= set(schemas()["EventView"]["discriminator"]["mapping"])


def test_bids_and_a_test_delivery_fit_their_schemas(hall, organizer, tablet):
    hook = {"url": "https://example.org/spades", "types": ["bids.placed"]}
    organizer.post("/webhooks", hook).ok()
    organizer.post("/webhooks/1/test").ok()
    tablet.put("/bids", {"number": 1, "ns": {"bids": [4, 3]}, "ew": {"bids": [6]}}).ok()
    hall.settle()
    events = [json.loads(post.body) for post in hall.internet.posts]
    assert {event["type"] for event in events} == {"spadeboard.bids.placed", "spadeboard.webhook.test"}
    for event in events:
        check_event(event)


def test_an_event_that_strays_from_its_schema_is_noticed(organizer):
    [event] = organizer.events("round.started")
    check_event(event)
    for stray in ({"type": "spadeboard.round.sung"}, {"data": {}}, {"data": event["data"] | {"tune": 1}}):
        with pytest.raises(ValidationError):
            check_event(event | stray)


def test_every_conflict_is_listed_somewhere_and_an_unlisted_one_is_noticed():
    listed = {
        code for *_, each in operations() for code in each["responses"].get("409", {}).get("x-codes", [])
    }
    assert listed == {conflict.code for conflict in (WrongState, *WrongState.__subclasses__())}
    with pytest.raises(AssertionError, match="time_up for draw"):
        check_conflict("POST", "/v1/tournaments/any/draw", "time_up")


def test_no_two_models_share_a_name():
    """Pydantic would name each by its module, and the Python generator would then drop both."""
    assert [name for name in spec()["components"]["schemas"] if "__" in name] == []
