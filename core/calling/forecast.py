"""When each waiting game is likely to be called: the rest of the stage is played at its pace so far."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import heapify, heappop, heappush
from math import ceil

from core.calling.queue import Fixture, Queue
from core.calling.state import CallingState
from core.calling.terms import PlayToCome
from core.tournament.preview import game_seconds

# The rule of thumb counts as so many games played, so that the first quick game does not set the pace.
_GUESS_WEIGHT = 2
# A game that has overrun is taken to need this much of a usual game's time still.
_LEAST_LEFT = 0.1


@dataclass(frozen=True, slots=True)
class UnderWay:
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    # Known once it is over.
    frees_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Forecast:
    # In the order of their calls. Those that are passed over come last, and have no time.
    waiting: list[tuple[Fixture, datetime | None]]
    # When each table that no waiting game needs will be free, soonest first.
    spare_tables: list[datetime]
    finish: datetime | None
    # How long a game is taken to keep its table.
    pace: timedelta

    @staticmethod
    def of(queue: Queue, under_way: Mapping[int, UnderWay], now: datetime) -> "Forecast":
        """`under_way` is by table. A stage that is paused or has not started is taken to go on now."""
        pace = _pace(queue)
        left = {table: _seconds_left(queue, under_way[table], pace, now) for table in queue.playing}
        games = [game for game in queue.waiting if not queue.is_passed_over(game)]
        called, free_from = _play(queue, games, left, pace)

        def after(seconds: float) -> datetime:
            return (now + timedelta(seconds=seconds + 0.999999)).replace(microsecond=0)

        timed: list[tuple[Fixture, datetime | None]] = [(games[n], after(at)) for n, at in called.items()]
        expected = {game.address for game, _ in timed}
        untimed = [(game, None) for game in queue.waiting if game.address not in expected]
        spare = sorted(free_from[table] for table in queue.open_tables)
        finish = _finish(queue, max(free_from.values(), default=0), spare, pace, now)
        return Forecast(
            [*timed, *untimed],
            [after(each) for each in spare],
            None if finish is None else after(finish),
            timedelta(seconds=pace),
        )


def _pace(queue: Queue) -> float:
    stage, hall = queue.plan.stage, queue.hall
    guess = stage.seat_seconds + game_seconds(queue.tournament.settings.rules_in(stage)) + stage.turn_seconds
    return (guess * _GUESS_WEIGHT + hall.seconds_taken) / (_GUESS_WEIGHT + hall.games_timed)


def _seconds_left(queue: Queue, game: UnderWay, pace: float, now: datetime) -> float:
    if game.frees_at:
        return max((game.frees_at - now).total_seconds(), 0)
    stage = queue.plan.stage
    so_far = (now - game.starts_at).total_seconds() + stage.seat_seconds if game.starts_at else 0
    by_the_clock = (game.ends_at - now).total_seconds() + stage.turn_seconds if game.ends_at else pace
    return max(min(pace - so_far, by_the_clock), pace * _LEAST_LEFT)


def _play(
    queue: Queue, games: Sequence[Fixture], left: Mapping[int, float], pace: float
) -> tuple[dict[int, float], dict[int, float]]:
    """In seconds from now: the calls, by their places in `games`; and when each table is free for good."""
    teams, of_team = [game.teams for game in games], defaultdict[int, set[int]](set)
    for place, entrants in enumerate(teams):
        for team in entrants:
            of_team[team].add(place)
    ends = [(left[table], table, match.entrants) for table, match in queue.playing.items()]
    heapify(ends)
    idle, busy, ready = set(queue.free_tables), set(queue.busy_teams), list(range(len(games)))
    called: dict[int, float] = {}
    clock, free_from = 0.0, dict.fromkeys(queue.open_tables, 0.0)
    while True:
        without_table = set()
        while idle and ready:
            place = heappop(ready)
            if place in called or not busy.isdisjoint(teams[place]):
                continue
            fixed = queue.fixed_tables.table_for(games[place].match)
            if fixed and fixed not in idle:
                without_table.add(place)
                continue
            table = fixed or idle.pop()
            idle.discard(table)
            called[place] = clock
            for team in teams[place]:
                busy.add(team)
                of_team[team].discard(place)
            heappush(ends, (clock + pace, table, teams[place]))
        if not ends:
            return called, free_from
        clock, table, entrants = heappop(ends)
        free_from[table] = clock
        idle |= {table} & queue.open_tables
        busy.difference_update(entrants)
        for place in without_table.union(*(of_team[team] for team in entrants)):
            if busy.isdisjoint(teams[place]):
                heappush(ready, place)


def _finish(
    queue: Queue, drawn_end: float, spare: Sequence[float], pace: float, now: datetime
) -> float | None:
    if queue.state is CallingState.STOPPED:
        return drawn_end
    if not spare or queue.state in (CallingState.OFF, CallingState.ENDED):
        return None
    to_come = queue.plan.stage.format.play_to_come(queue.tournament, now) or _undrawn_rounds(queue)
    if to_come.until and to_come.until > now:
        return max(drawn_end, (to_come.until - now).total_seconds() + pace)
    return max(drawn_end + to_come.in_a_row * pace, (sum(spare) + to_come.games * pace) / len(spare))


def _undrawn_rounds(queue: Queue) -> PlayToCome:
    """Each waits for the one before, and is played in as many turns as the tables need."""
    rounds = sum(queue.tournament.find_round(number) is None for number in queue.plan.rounds)
    games = queue.plan.size // queue.tournament.settings.per_game
    return PlayToCome(rounds * games, rounds * ceil(games / len(queue.open_tables)))
