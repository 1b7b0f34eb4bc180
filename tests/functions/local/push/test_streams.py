import asyncio
from unittest.mock import Mock

from functions.local.gateway import Stream
from functions.local.push.broadcaster import Broadcaster
from functions.local.push.streams import Streams
from tests.support.aws import http_event
from tests.support.streams import ACCEPT


def test_with_no_room_for_a_stream_a_screen_gets_the_usual_page_until_another_leaves(hall):
    event = http_event("GET", f"https://spades.test{hall.started().path}/events", ACCEPT)

    async def usual(event):
        return hall.api.handle(event)

    async def crowd_in():
        streams = Streams(Broadcaster(hall.deps), usual, lambda: hall.now, open_files=4)
        connections = [Mock(ended=asyncio.Event()) for _ in range(2)]
        running = [asyncio.create_task((await streams.answer(event)).run(each)) for each in connections]
        await asyncio.sleep(0)
        one_too_many = await streams.answer(event)
        connections[0].ended.set()
        await running[0]
        return one_too_many, await streams.answer(event)

    one_too_many, later = asyncio.run(crowd_in())
    assert (one_too_many["statusCode"], one_too_many["headers"]["Content-Type"]) == (200, "application/json")
    assert isinstance(later, Stream)


def test_on_aws_a_request_for_a_stream_gets_the_usual_page(hall):
    public = hall.started().public
    assert public.get("/events", headers=ACCEPT).json == public.get("/events").json
