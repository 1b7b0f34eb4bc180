"""Announcing a game's own deadline: that of a game called to a table, or of a table with extra time."""

from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.game.clock import Announcement
from core.game.game import Game
from core.game.log import ClockReached, ExtraTimeExpired
from core.result import Result
from core.round import Round


def catch_up(game: Game, now: datetime) -> Game:
    """Announce what the clock has reached. Every change does so first, in case it beats the timer."""
    for owed in _owed(game):
        if owed.at <= now:
            action = ClockReached(owed) if game.round.calling else ExtraTimeExpired(owed.at)
            game = game.after(action, Stamp(Actor(Role.CLOCK), owed.at), owed.type)
    return game


def announcements_due(game: Game) -> list[datetime]:
    """The times at which `catch_up` will have something to say."""
    return [owed.at for owed in _owed(game)]


def buzzers_of(round: Round, result: Result) -> tuple[Announcement, ...]:
    """All that an unfinished game's own clock announces, whether or not it has yet."""
    if result.outcome:
        return ()
    if clock := round.clock_of(result):
        return clock.announcements if result.is_at_table else ()
    deadline = round.deadline_of(result) if result.extra_time else None
    return (Announcement("game.expired", deadline),) if deadline else ()


def _owed(game: Game) -> list[Announcement]:
    return [each for each in buzzers_of(game.round, game.result) if each not in game.record.announced]
