import gzip
import json
import os
from contextlib import closing
from functools import reduce
from itertools import count
from operator import getitem
from random import Random
from typing import get_args

import pytest

from core.game.log import Action
from core.game.terms import GameTerms
from core.tournament.rulings import TeamTerms
from functions.api.app import Api
from functions.services.execution.context import ADMIN, RequestContext
from functions.services.export import ExportService
from functions.storage import export_limits
from functions.storage.export_file import ExportFile
from functions.workers.relay import Relay
from functions.workers.timers import TimerService
from infra import aws
from infra.failures import Unavailable
from infra.store.dynamo import DynamoStore
from tests.core.notation import written
from tests.formats.eventful import PLAYS, answers, play
from tests.formats.mid_play import play_called
from tests.support.aws import mock_stack
from tests.support.hall import Hall, Organizer


class Watched:
    """A store that tells of each read and write first."""

    def __init__(self, store, on_read=lambda keys: None, on_write=lambda changes: None):
        self.store, self.on_read, self.on_write = store, on_read, on_write

    def query(self, *arguments, **options):
        return self.store.query(*arguments, **options)

    def read(self, keys):
        self.on_read(keys := list(keys))
        return self.store.read(keys)

    def write(self, changes):
        self.on_write(changes)
        self.store.write(changes)


def through(store, hall, client):
    client = client.at("")
    client.api = Api(hall.another_function(store))
    return client


def exported(organizer, query=""):
    return organizer.get(f"/export{query}").ok().content


def imported(hall, content):
    made = hall.admin.post("/v1/imports", content).ok()
    return Organizer(hall, made["id"], made["organizer_token"])


@pytest.fixture(scope="module")
def text():
    with closing(Hall()) as hall:
        return gzip.decompress(exported(play(hall)))


def test_the_samples_have_every_kind_of_entry_and_ruling(hall, text):
    text += gzip.decompress(exported(play_called(hall)))
    words = [kind.__dataclass_fields__["action"].default for kind in get_args(Action)]
    words += [kind.__dataclass_fields__["kind"].default for kind in get_args(GameTerms | TeamTerms)]
    assert [word for word in words if f':"{word}"'.encode() not in text] == []


@pytest.mark.parametrize("sample", [play, play_called])
def test_a_tournament_goes_to_dynamodb_and_back_whole(hall, sample):
    laptop = sample(hall)
    with mock_stack() as stack, closing(Hall()) as cloud:
        store = DynamoStore(aws.client("dynamodb"), stack.environ["TABLE_NAME"])
        cloud.now, cloud.admin = hall.now, through(store, cloud, cloud.admin)
        cloud.api = cloud.admin.api
        there = imported(cloud, exported(laptop))
        assert answers(there) == answers(laptop) == answers(imported(hall, exported(there)))


def test_the_file_has_a_name_and_no_secrets_and_is_never_cached(hall, organizer, tablet):
    tablet.post("/hands", written(1, "7/7 6/6"), key="first").ok()
    organizer.post("/webhooks", {"url": "https://scores.example.com/hook"}).ok()
    reply = organizer.get("/export")
    assert reply.headers["Cache-Control"] == "no-store"
    assert f'"spadeboard-{organizer.id}-20270306T180000Z.json.gz"' in reply.headers["Content-Disposition"]
    text = gzip.decompress(reply.content).decode()
    assert [word for word in (f"{organizer.id}.", "example.com", "receipt", "epoch") if word in text] == []


def test_staff_come_over_with_new_tokens(hall, organizer):
    old = organizer.post("/staff", {"name": "Sam", "role": "scorer"})["token"]
    moved = imported(hall, exported(organizer))
    [sam] = moved.get("/staff")["staff"]
    statuses = [
        moved.game().using(token).get("/log").status for token in (sam["token"], old, organizer.token)
    ]
    assert statuses == [200, 401, 401]


def test_the_public_has_live_results_at_once_and_only_new_events(hall):
    source = play(hall)
    moved = imported(hall, exported(source))
    for path in ("/standings", "/rounds"):
        assert moved.using(None).get(path).json == source.get(path).json
    assert moved.events() == []
    moved.tablet(2).post("/hands", written(2, "7/7 6/6")).ok()
    assert [event["type"] for event in moved.events()] == ["spadeboard.hand.recorded"]


@pytest.mark.parametrize(("moved_after", "expired"), [(0, ["round", "game"]), (901, ["game"]), (1201, [])])
def test_each_deadline_still_to_come_is_announced_once(hall, moved_after, expired):
    source = play(hall)
    hall.wait(moved_after)
    hall.settle()
    moved = imported(hall, exported(source))
    for _ in range(3):
        hall.settle()
        hall.wait(600)
    events = moved.events("round.expired", "game.expired")
    assert [event["type"].split(".")[1] for event in events] == expired


def test_a_paused_round_stays_paused(hall, organizer):
    hall.wait(200)
    organizer.post("/rounds/1/pause").ok()
    moved = imported(hall, exported(organizer))
    hall.wait(5000)
    round = moved.public.get("/rounds/1")
    assert (round["status"], round["paused_seconds_left"], moved.events()) == ("paused", 1000, [])


def test_without_plays_only_a_held_hand_keeps_its_cards(hall):
    source = play(hall)
    cards = json.dumps(PLAYS, separators=(",", ":")).encode()
    whole, bare = exported(source), exported(source, "?plays=false")
    assert [gzip.decompress(content).count(cards) for content in (whole, bare)] == [2, 1]
    assert imported(hall, bare).standings() == source.standings()


def test_a_tournament_too_large_to_import_is_not_exported(hall, text):
    file, random = json.loads(text), Random(1)
    book = file["tournament"]["rulings"]["rulings"]
    for id in range(len(book) + 1, 5_000):
        reason = "".join(map(chr, random.choices(range(0x4E00, 0x9FFF), k=500)))
        book.append(book[0] | {"id": id, "stamp": book[0]["stamp"] | {"reason": reason}})
    # Too large for the API, which is the point, so it goes in by the service.
    made = ExportService(hall.deps, RequestContext(ADMIN, hall.admin.token)).import_file(
        json.dumps(file).encode()
    )
    reply = Organizer(hall, made.tournament.id, made.value).get("/export")
    assert (*reply.refusal, "without the cards" in reply["detail"]) == (409, "export_too_large", True)


def test_a_retried_import_makes_one_tournament(hall, text):
    first, again = (hall.admin.post("/v1/imports", text, key="move") for _ in range(2))
    assert (first.status, again.status, again.json) == (201, 200, first.json)
    other = text.replace(b"Spring", b"Autumn")
    assert hall.admin.post("/v1/imports", other, key="move").refusal == (422, "key_reused")


def test_an_import_whose_games_cannot_be_written_makes_no_tournament(hall, text):
    def fail(changes):
        if changes[0].item.key.sort == "game":
            raise Unavailable("The store is down.")

    admin = through(Watched(hall.store, on_write=fail), hall, hall.admin)
    assert admin.post("/v1/imports", text).refusal == (503, "busy")
    assert hall.admin.get("/v1/tournaments")["tournaments"] == []


@pytest.fixture(params=["sqlite", "dynamodb"])
def either_store(request, hall):
    if request.param == "sqlite":
        yield hall.store
    else:
        with mock_stack() as stack:
            yield DynamoStore(aws.client("dynamodb"), stack.environ["TABLE_NAME"])


def test_whatever_an_outage_leaves_of_an_import_is_erased_and_a_whole_one_is_not(hall, text, either_store):
    deps = hall.another_function(either_store)
    for writes_before_outage in count(1):
        writes = []

        def fail(changes, writes=writes, allowed=writes_before_outage):
            if len(writes) == allowed:
                raise Unavailable("The store is down.")
            writes.append([change.item for change in changes])
            # At once, as the relay may.
            Relay(deps).follow(item.key for batch in writes[:-1] for item in batch if item.watched)

        reply = through(Watched(either_store, on_write=fail), hall, hall.admin).post("/v1/imports", text)
        items = [item for batch in writes for item in batch]
        written = {item.key for item in items}
        assert Relay(deps).follow(item.key for item in items if item.watched) == set()
        hall.wait(15 * 60)
        timers = hall.timers.due(hall.now)
        for timer in timers:
            TimerService(deps).handle(timer)
            hall.timers.done(timer)
        assert timers
        if reply.status == 201:
            break
        assert (reply.refusal, either_store.read(written)) == ((503, "busy"), {})
    assert writes_before_outage > 2
    assert either_store.read(written).keys() == written


def test_an_import_that_stalls_until_its_erasing_is_near_makes_nothing(hall, text):
    admin = through(Watched(hall.store, on_write=lambda changes: hall.wait(5 * 60)), hall, hall.admin)
    assert admin.post("/v1/imports", text).refusal == (503, "busy")
    assert hall.admin.get("/v1/tournaments")["tournaments"] == []


def test_an_export_at_each_step_of_a_close_can_be_imported(hall, organizer, tablet):
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    files = []
    store = Watched(hall.store, on_write=lambda changes: files.append(exported(organizer)))
    through(store, hall, organizer).post("/rounds/1/close", {"force": True}).ok()
    assert len(files) >= 3
    for moved in (imported(hall, file) for file in files):
        moved.post("/rounds/1/close", {"force": True}).ok()
        assert moved.standings() == organizer.standings()


@pytest.mark.parametrize("closed_first", [False, True])
def test_an_export_overtaken_by_a_close_and_a_late_hand_has_both(hall, organizer, closed_first):
    def overtake(keys):
        if keys[0].sort == "game":
            organizer.post("/rounds/1/close", {"force": True}).ok()
            organizer.game().post("/hands", written(1, "7/7 6/6", reason="From paper")).ok()

    if closed_first:
        organizer.post("/rounds/1/close", {"force": True}).ok()
    file = exported(through(Watched(hall.store, on_read=overtake), hall, organizer))
    assert answers(imported(hall, file)) == answers(organizer)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_plain_json_is_taken_too(hall, text, encoding):
    assert imported(hall, text.decode().encode(encoding)).get("/teams/1")["name"] == "Équipe 1"


def refused(hall, content):
    writes = []
    reply = through(Watched(hall.store, on_write=writes.append), hall, hall.admin).post(
        "/v1/imports", content
    )
    assert writes == []
    return reply


@pytest.mark.parametrize(
    ("spoil", "status", "words"),
    [
        (lambda text: gzip.compress(text)[:-20], 400, "cut short"),
        (lambda text: text[:-20], 400, "cut short"),
        (lambda text: b"[" * 100_000, 400, "not an export"),
        (lambda text: b"{}", 422, "not a Spadeboard export"),
        (lambda text: b'{"spadeboard_format": 99}', 422, "newer release"),
        (lambda text: gzip.compress(bytes(2**20)) * 2000, 413, "unpacks"),
        (lambda text: gzip.compress(b"0," * 7_000_000), 413, "unpacks"),
        (lambda text: b"{}", 422, "not a Spadeboard export. Choose the file"),
        (lambda text: os.urandom(4 * 2**20 + 1), 413, "4 MB"),
    ],
)
def test_a_file_that_is_no_export_stores_nothing(hall, text, spoil, status, words):
    reply = refused(hall, spoil(text))
    assert (reply.status, words in reply["detail"]) == (status, True), reply["detail"]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("spadeboard_format", 99, "newer release"),
        ("tournament.settings.rules.targit", 500, "no such field"),
        ("tournament.colour", "red", "no such field"),
        ("tournament.name", "x" * 81, "80 characters"),
        ("tournament.roster.teams.0.players.0", "a\nb", "control characters"),
        ("tournament.roster.teams.0.name", "ÉQUIPE 2", "same name"),
        ("tournament.roster.last_id", 3, "above the last"),
        ("tournament.rounds.2.pairing.byes", [77], "team 77"),
        ("tournament.rounds.0.results.games.0.ns.score", 999, "not that of its game"),
        ("tournament.rounds.0.results", None, "half closed"),
        ("tournament.rounds.1.clock.paused", True, "clock"),
        ("tournament.rounds.1.clock.ends_at", "9999-12-31T23:59:59Z", "ends_at"),
        ("tournament.created_at", "2027-03-06T18:00:00", "timezone"),
        ("tournament.rulings.rulings.0.team", 77, "ruling 1"),
        ("tournament.rulings.rulings.1.table", 2, "Ruling 2"),
        ("tournament.finished", True, "has finished"),
        ("staff.volunteers.0.role", "admin", "role admin"),
        ("games.0.log.match.ns", 3, "pairing"),
        ("games.0.round", 3, "no round that has started"),
        ("games.0.log.entries.1.action.hand.number", 5, "next hand is number 2"),
        ("games.0.log.entries.0.action.hand.ew.tricks", [6], "add up to 14"),
        ("games", [], "not that of its game"),
    ],
)
def test_a_file_whose_parts_disagree_stores_nothing(hall, text, path, value, words):
    file = json.loads(text)
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    reduce(getitem, steps, file)[last] = value
    reply = refused(hall, file)
    assert (reply.status, words in reply["detail"]) == (422, True), reply["detail"]


@pytest.mark.parametrize("name", ["Roster.squads", "Rota.teams", "nickname"])
def test_a_limit_on_a_field_that_has_been_renamed_is_noticed(monkeypatch, name):
    monkeypatch.setitem(export_limits._OF_FIELD, name, {"tuple": {"max_length": 1}})
    with pytest.raises(LookupError, match=name):
        export_limits.limited(ExportFile)
