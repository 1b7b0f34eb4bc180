import zlib
from dataclasses import dataclass
from itertools import count
from unittest.mock import patch

import pytest

from functions.local.push.broadcaster import STALLED_SECONDS, TURN_SECONDS, Broadcaster
from functions.local.push.screen import Audience, Screen
from functions.services.feed import FeedService
from tests.support.hall import START, hand
from tests.support.streams import messages_in


@dataclass
class FakeLine:
    sent: bytes = b""
    is_backed_up: bool = False
    has_ended: bool = False

    def write(self, content):
        self.sent += content

    def hang_up(self):
        self.has_ended = True

    @property
    def messages(self):
        return list(messages_in(self.sent.decode().split("\n")))[1:]

    @property
    def types(self):
        return [each.type for each in self.messages]


class Room:
    """A started tournament, and the screens that follow it."""

    def __init__(self, hall, teams=6, seconds=None):
        self.hall, self.organizer = hall, hall.started(teams)
        self.broadcaster = Broadcaster(hall.deps, seconds or (lambda: (hall.now - START).total_seconds()))
        hall.settle()

    def screen(self, after="latest", token=None, bids=False, gzip=False, table=None):
        audience, line = Audience(self.organizer.id, token, bids), FakeLine()
        self.broadcaster.add(
            Screen(audience, self.broadcaster.feed_for(audience).cursor_at(after), line, gzip, table)
        )
        return line

    def play(self, number, tables=(1,)):
        for table in tables:
            self.organizer.game(1, table).post("/hands", hand(number, (6, 6), (6, 7))).ok()
        self.turn()

    def turn(self, after_seconds=0):
        self.hall.wait(after_seconds)
        self.hall.settle()
        self.broadcaster.take_turn()


@pytest.fixture
def room(hall):
    return Room(hall)


@pytest.fixture
def reads():
    with patch.object(FeedService, "events", autospec=True, side_effect=FeedService.events) as events:
        yield events


def test_screens_that_join_at_different_times_each_get_every_later_event_once_and_in_order(room):
    from_the_start, early = room.screen(after=None), room.screen()
    room.play(1, tables=(1, 2, 3))
    late = room.screen()
    room.play(2, tables=(1, 2))
    room.turn()

    feed = room.organizer.events()
    heard = [[each.event for each in line.messages] for line in (from_the_start, early, late)]
    assert heard == [feed, feed[-5:], feed[-2:]]


def test_every_id_leads_to_exactly_the_events_after_it(room):
    line = room.screen(after=None)
    room.play(1, tables=(1, 2, 3))

    feed = room.organizer.events()
    assert len(line.messages) == len(feed)
    for heard, message in enumerate(line.messages, 1):
        assert room.organizer.public.get(f"/events?after={message.id}")["events"] == feed[heard:]


@pytest.mark.parametrize("place", ["0.999", "1.1", "9.1", "0.", "0.-1"])
def test_a_cursor_past_the_end_of_a_page_is_refused(room, place):
    reply = room.organizer.get(f"/events?after={room.organizer.id[:6]}-{place}")
    assert reply.refusal == (422, "invalid_cursor")


def test_a_crowd_costs_one_read_and_a_quiet_feed_none(room, reads):
    lines = [room.screen() for _ in range(50)]
    room.play(1)
    room.turn()

    assert reads.call_count == 1
    assert all(line.types == ["hand.recorded"] for line in lines)


def test_a_screen_far_behind_catches_up_over_several_turns(hall):
    room = Room(hall, teams=302)
    line = room.screen(after=None)
    line.is_backed_up = True
    for number in range(1, 5):
        room.play(number, tables=range(1, 152))
    line.is_backed_up = False

    room.turn()
    assert 0 < line.types.count("hand.recorded") < 604
    room.turn()
    assert [each.event for each in line.messages] == room.organizer.events()


def test_when_time_is_short_the_crowd_goes_first_and_the_rest_follow(hall):
    room = Room(hall, seconds=count(step=TURN_SECONDS).__next__)
    alone, crowd = room.screen(bids=True), [room.screen() for _ in range(9)]
    room.play(1)
    assert (alone.types, crowd[0].types) == ([], ["hand.recorded"])
    room.turn()
    assert alone.types == ["hand.recorded"]


def test_bids_go_only_to_those_who_ask(room):
    asking, other = room.screen(bids=True), room.screen()
    room.organizer.game().put("/bids", {"number": 1, "ns": {"bids": [6]}, "ew": {"bids": [6]}}).ok()
    room.play(1)
    assert (asking.types, other.types) == (["bids.placed", "hand.recorded"], ["hand.recorded"])


def test_a_table_hears_only_its_own_hands_and_all_else_with_no_read_of_its_own(room, reads):
    lines = [room.screen(table=table) for table in (1, 2, 3)]
    room.organizer.post("/rounds/1/pause").ok()
    room.organizer.post("/rounds/1/resume").ok()
    room.hall.wait(1)
    room.play(1, tables=(1, 2))

    assert reads.call_count == 1
    assert [[each.event["data"].get("table") for each in line.messages] for line in lines] == [
        [None, None, 1],
        [None, None, 2],
        [None, None],
    ]
    polled = room.organizer.public.get("/events?table=2")["events"]
    assert polled[-3:] == [each.event for each in lines[1].messages]


def test_a_score_that_is_hidden_while_screens_follow_goes_only_to_those_who_may_see_it(room):
    tokens = (None, room.organizer.table(2).token, room.organizer.table(1).token, room.organizer.token)
    lines = [room.screen(token=token) for token in tokens]
    room.organizer.patch("", {"hide_from_round": 1}).ok()
    room.turn(after_seconds=1)
    room.play(1)
    assert [line.messages[-1].event["data"]["ns"]["score"] for line in lines] == [None, None, 60, 60]


def test_a_compressed_stream_says_the_same_whenever_it_began(room):
    room.screen(gzip=True)
    room.play(1)
    plain, compressed = room.screen(), room.screen(gzip=True)
    room.play(2)
    room.turn(after_seconds=10)
    room.play(3)
    assert zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(compressed.sent) == plain.sent


def test_a_quiet_stream_has_a_heartbeat_with_the_time_every_five_seconds(room):
    line = room.screen()
    for _ in range(14):
        room.turn(after_seconds=1)
    assert line.sent.endswith(b"\n\n: 2027-03-06T18:00:05.000Z\n\n: 2027-03-06T18:00:10.000Z\n\n")


def test_a_screen_that_stops_reading_is_dropped_and_holds_up_no_other(room):
    stopped, reading = room.screen(), room.screen()
    stopped.is_backed_up = True
    room.play(1)
    room.turn(after_seconds=STALLED_SECONDS - 1)
    assert not stopped.has_ended
    room.turn(after_seconds=1)

    assert (stopped.has_ended, stopped.types) == (True, [])
    assert (reading.has_ended, reading.types) == (False, ["hand.recorded"])


def test_a_stream_ends_when_its_token_is_replaced(room):
    table, public = room.screen(token=room.organizer.table(1).token), room.screen()
    room.turn()
    room.organizer.post("/tables/1/token").ok()
    room.turn()
    assert (table.has_ended, public.has_ended, len(room.broadcaster.screens)) == (True, False, 1)


def test_a_stream_ends_when_its_tournament_is_deleted(room):
    line = room.screen()
    room.turn()
    room.organizer.delete().ok()
    room.turn()
    assert line.has_ended
