"""Announcing a game's own deadline: that of a game called to a table, or of a table with extra time."""

from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.game.clock import Announcement
from core.game.game import Game
from core.game.log import ClockReached, ExtraTimeExpired


def catch_up(game: Game, now: datetime) -> Game:
    """Announce what the clock has reached. Every change does so first, in case it beats the timer."""
    while (owed := _next_owed(game)) and owed.at <= now:
        action = ClockReached(owed) if game.round.calling else ExtraTimeExpired(owed.at)
        game = game.after(action, Stamp(Actor(Role.CLOCK), owed.at), owed.type)
    return game


def next_due(game: Game) -> datetime | None:
    """When `catch_up` will next have something to say."""
    owed = _next_owed(game)
    return owed.at if owed else None


def _next_owed(game: Game) -> Announcement | None:
    if game.is_final:
        return None
    if game.result.is_at_table and (clock := game.round.clock_of(game.result)):
        announcements = (*clock.past, *clock.coming)
    elif game.result.extra_time and not game.round.calling and (deadline := game.deadline):
        announcements = (Announcement("game.expired", deadline),)
    else:
        return None
    return next((each for each in announcements if each not in game.record.announced), None)
