"""Everything that an entry point can ask for."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from core.actor import Actor
from functions.desk.call import Call
from functions.desk.clerk import Clerk

if TYPE_CHECKING:
    from functions.desk.clock import Timekeeper
    from functions.desk.courier import Courier
    from functions.desk.feed import Feed
    from functions.desk.games import Games
    from functions.desk.moving import Moving
    from functions.desk.registration import Registration
    from functions.desk.relay import Relay
    from functions.desk.rounds import Rounds
    from functions.desk.rulings import Rulings
    from functions.desk.staff import Volunteers
    from functions.desk.standings import Scoreboard
    from functions.desk.tables import Tables
    from functions.desk.teams import Teams
    from functions.desk.tournaments import Tournaments
    from functions.desk.webhooks import Webhooks
    from infra.bus import Bus
    from infra.timers.port import Timers
    from infra.webhooks.queue import Deliveries
    from infra.webhooks.sender import Sender


@dataclass(frozen=True, eq=False)
class Desk:
    """Each part is imported and made at its first use, so a cold start pays only for what it needs."""

    clerk: Clerk
    timers: Timers
    bus: Bus
    deliveries: Deliveries
    sender: Sender
    # How long another process may still be writing to a tournament after it is deleted.
    in_flight: timedelta
    linger: timedelta = timedelta()

    def now(self) -> datetime:
        return self.clerk.now()

    def admit(self, call: Call) -> Actor:
        return self.clerk.admit(call)

    @cached_property
    def tournaments(self) -> Tournaments:
        from functions.desk.tournaments import Tournaments

        return Tournaments(self.clerk)

    @cached_property
    def moving(self) -> Moving:
        from functions.desk.moving import Moving

        return Moving(self.clerk)

    @cached_property
    def teams(self) -> Teams:
        from functions.desk.teams import Teams

        return Teams(self.clerk)

    @cached_property
    def registration(self) -> Registration:
        from functions.desk.registration import Registration

        return Registration(self.clerk)

    @cached_property
    def rulings(self) -> Rulings:
        from functions.desk.rulings import Rulings

        return Rulings(self.clerk)

    @cached_property
    def staff(self) -> Volunteers:
        from functions.desk.staff import Volunteers

        return Volunteers(self.clerk)

    @cached_property
    def rounds(self) -> Rounds:
        from functions.desk.rounds import Rounds

        return Rounds(self.clerk)

    @cached_property
    def tables(self) -> Tables:
        from functions.desk.tables import Tables

        return Tables(self.clerk)

    @cached_property
    def games(self) -> Games:
        from functions.desk.games import Games

        return Games(self.clerk)

    @cached_property
    def scoreboard(self) -> Scoreboard:
        from functions.desk.standings import Scoreboard

        return Scoreboard(self.clerk, self.linger)

    @cached_property
    def feed(self) -> Feed:
        from functions.desk.feed import Feed

        return Feed(self.clerk)

    @cached_property
    def webhooks(self) -> Webhooks:
        from functions.desk.webhooks import Webhooks

        return Webhooks(self.clerk, self.sender)

    @cached_property
    def courier(self) -> Courier:
        from functions.desk.courier import Courier

        return Courier(self.clerk, self.deliveries, self.sender)

    @cached_property
    def relay(self) -> Relay:
        from functions.desk.relay import Relay

        return Relay(self.clerk, self.timers, self.bus, self.courier, self.in_flight)

    @cached_property
    def clock(self) -> Timekeeper:
        from functions.desk.clock import Timekeeper

        return Timekeeper(self.clerk, self.timers, self.in_flight)
