"""The teams that are waiting for a game in open play, and when each is likely to get one."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count

from core.calling.forecast import Forecast
from core.calling.queue import Queue
from core.calling.state import CallingState
from core.draw.open_play import FreeTeam


def free_teams(queue: Queue, forecast: Forecast, now: datetime) -> Iterator[tuple[FreeTeam, datetime | None]]:
    """Longest wait first. A team has no time if its turn is unlikely to come before the deadline."""
    play = queue.tournament.open_play
    if play is None or queue.state is CallingState.STOPPED:
        return
    deadline, turns = play.deadline.if_resumed(now), _turns(queue, forecast)
    # With a table standing empty, these teams have all met, or they would be playing there.
    awaits_rematch = queue.vacancies.tables > 0 and len(play.free) > 1
    for first in range(0, len(play.free), 2):
        pair, due = play.free[first : first + 2], next(turns, None)
        if awaits_rematch and len(pair) == 2:
            due = min(due or deadline, max(pair[0].rematch_at, now))
        yield from ((team, due if due and due < deadline else None) for team in pair)


def _turns(queue: Queue, forecast: Forecast) -> Iterator[datetime]:
    """The times at which tables will come free. One that is empty now lacks teams, and so brings no turn."""
    if ends := forecast.spare_tables[queue.vacancies.tables :]:
        yield from (end + game * forecast.pace for game in count() for end in ends)
