"""`spadeboard serve` while 500 scoreboards follow by stream: in a hall of 64 teams, and in the rush."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import rush
from benchmarks.load.buzzers import tournament_of
from benchmarks.load.connection import Connection
from benchmarks.load.evening import SCOREBOARDS
from benchmarks.load.followers import Followers
from benchmarks.load.tables import Answered, Hand, play, start_round
from benchmarks.row import Row, percentile
from tests.support.server import serving

TEAMS = 64
# Between one table's hands, on average. That is about ten hands a second in the hall.
HAND_SECONDS = 3
TARGET_SECONDS = 0.25


def measure() -> Iterator[Row]:
    yield from in_a_hall()
    yield from in_the_rush()


def in_a_hall() -> Iterator[Row]:
    rush.allow_many_connections()
    with TemporaryDirectory(prefix="spadeboard-push-") as name, serving(Path(name)) as server:
        playing = asyncio.wait_for(_play_a_round(server.http.base_url.port), rush.GIVE_UP_SECONDS)
        answered, followers = asyncio.run(playing)
    lags, replies = followers.lags_of_each(answered), [each.at - each.sent for each in answered]
    most, floor = percentile(lags, 99), percentile(replies, 99)
    errors = followers.errors + sum(each.status != 201 for each in answered)
    yield Row(
        f"From sending a hand to each of {SCOREBOARDS} scoreboards on streams, at {TEAMS} teams",
        f"99% within {most * 1000:.0f} ms and half within {median(lags) * 1000:.0f}, against "
        f"{floor * 1000:.0f} ms for 99% of the tables' own replies; {errors} errors in {len(answered)} hands "
        f"and {followers.reads:,} reads",
        "99% within 250 ms",
        most <= TARGET_SECONDS and errors == 0,
    )


def in_the_rush() -> Iterator[Row]:
    played = rush.play(Followers)
    evening = played.evening
    yield Row(
        f"1,024 tables post at once while {SCOREBOARDS} scoreboards follow by stream",
        f"{played.errors} errors and {played.lost} lost, of {len(evening.answered):,} hands and "
        f"{evening.reads:,} reads",
        "no error, nothing lost, every stream whole and in order",
        played.errors == played.lost == 0,
    )
    yield rush.rate(evening, target=0.3)
    yield Row(
        "From a hand's answer to the last of the scoreboards, in that rush",
        f"{max(evening.lags):.2f} s at worst, {median(evening.lags):.2f} s at the median",
    )
    yield rush.buzzers(evening)
    yield rush.memory(played)


async def _play_a_round(port: int) -> tuple[list[Answered], Followers]:
    """Every game is played to its end, which makes the screens read the standings."""
    desk, chance = await Connection.to(port), Random(TEAMS)
    tournament = await tournament_of(desk, TEAMS, seconds=1200)
    games = await start_round(desk, tournament, 1, chance, most_hands=None)
    followers = Followers(port, tournament, 1, SCOREBOARDS)
    await followers.start()
    tables = (_play_slowly(port, hands, Random(chance.random())) for hands in games)
    answered = [each for game in await asyncio.gather(*tables) for each in game]
    await followers.stop(len(answered))
    desk.close()
    return answered, followers


async def _play_slowly(port: int, hands: list[Hand], chance: Random) -> list[Answered]:
    line, answered = await Connection.to(port), []
    for hand in hands:
        await asyncio.sleep(chance.uniform(0, 2 * HAND_SECONDS))
        answered += await play(line, [hand])
    line.close()
    return answered
