import asyncio

import pytest

from functions.local.shared_reads import LONGEST_REST_SECONDS, WORK_SECONDS, SharedReads


def read(query="", **headers):
    http = {"method": "GET"}
    return {
        "requestContext": {"http": http},
        "rawPath": "/standings",
        "rawQueryString": query,
        "headers": headers,
    }


def reply(body, **more):
    headers = {"ETag": 'W/"new"', "Content-Encoding": "gzip"}
    return {"statusCode": 200, "headers": headers, "body": body, **more}


def test_the_same_reads_share_an_answer_but_never_one_that_was_begun_before_they_came():
    async def poll():
        asked, begun, go_on = [], asyncio.Event(), asyncio.Event()

        async def in_worker(event):
            asked.append(event)
            number = len(asked)
            begun.set()
            await go_on.wait()
            return reply(number)

        reads = SharedReads(in_worker)
        first = asyncio.create_task(reads.answer(read()))
        await begun.wait()
        later = [read(**{"user-agent": "a"}), read(**{"user-agent": "b"}), read(accept="text/csv")]
        tasks = [asyncio.create_task(reads.answer(event)) for event in later]
        await asyncio.sleep(0)
        go_on.set()
        return [answer["body"] for answer in await asyncio.gather(first, *tasks)]

    first, a, b, csv = asyncio.run(poll())
    assert (first, a == b, {a, csv}) == (1, True, {2, 3})


@pytest.mark.parametrize(
    ("known", "passed_on", "statuses"),
    [(['"new"', '"old"', ""], "", [304, 200, 200]), (['"old"', '"old"'], '"old"', [200, 200])],
)
def test_screens_that_hold_different_versions_share_an_answer_and_only_those_behind_get_its_body(
    known, passed_on, statuses
):
    conditions = []

    async def in_worker(event):
        conditions.append(event["headers"]["if-none-match"])
        return reply("standings")

    async def poll():
        reads = SharedReads(in_worker)
        return await asyncio.gather(*(reads.answer(read(**{"if-none-match": etag})) for etag in known))

    answers = asyncio.run(poll())
    assert conditions == [passed_on]
    assert [answer["statusCode"] for answer in answers] == statuses
    assert all(("body" in answer) == (answer["statusCode"] == 200) for answer in answers)


def test_a_full_answer_to_a_cache_that_has_that_version_is_not_turned_into_304():
    async def in_worker(event):
        return reply("standings")

    assert asyncio.run(SharedReads(in_worker).answer(read(**{"if-none-match": '"new"'})))["statusCode"] == 200


@pytest.mark.parametrize(
    ("work", "query", "waited", "is_answered"),
    [(0.005, "", 0, True), (5, "", 0.9, False), (5, "", LONGEST_REST_SECONDS, True), (5, "round=1", 0, True)],
)
def test_only_the_same_question_waits_after_a_slow_answer(work, query, waited, is_answered):
    async def in_worker(event):
        return reply("standings", **{WORK_SECONDS: work})

    async def poll():
        now, reads = 0, SharedReads(in_worker)
        asyncio.get_running_loop().time = lambda: now
        await reads.answer(read())
        second = asyncio.create_task(reads.answer(read(query)))
        now += waited
        for _ in range(10):
            await asyncio.sleep(0)
        return second.done()

    assert asyncio.run(poll()) == is_answered
