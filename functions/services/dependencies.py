"""Everything that an entry point can ask for."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from core.actor import Actor
from functions.services.context import RequestContext
from functions.services.runner import CommandRunner

if TYPE_CHECKING:
    from functions.services.export import ExportService
    from functions.services.feed import FeedService
    from functions.services.games import GameService
    from functions.services.registration import RegistrationService
    from functions.services.rounds import RoundService
    from functions.services.rulings import RulingService
    from functions.services.staff import StaffService
    from functions.services.standings import StandingsService
    from functions.services.tables import TableService
    from functions.services.teams import TeamService
    from functions.services.tournaments import TournamentService
    from functions.services.webhooks import WebhookService
    from functions.workers.relay import Relay
    from functions.workers.timers import TimerService
    from functions.workers.webhook_delivery import WebhookDelivery
    from infra.bus import Bus
    from infra.timers.port import Timers
    from infra.webhooks.queue import Deliveries
    from infra.webhooks.sender import Sender


@dataclass(frozen=True, eq=False)
class Dependencies:
    """Each part is imported and made at its first use, so a cold start pays only for what it needs."""

    runner: CommandRunner
    timers: Timers
    bus: Bus
    deliveries: Deliveries
    sender: Sender
    # How long another process may still be writing to a tournament after it is deleted.
    in_flight: timedelta
    linger: timedelta = timedelta()

    def now(self) -> datetime:
        return self.runner.now()

    def authorize(self, context: RequestContext) -> Actor:
        return self.runner.authorize(context)

    @cached_property
    def tournaments(self) -> TournamentService:
        from functions.services.tournaments import TournamentService

        return TournamentService(self.runner)

    @cached_property
    def moving(self) -> ExportService:
        from functions.services.export import ExportService

        return ExportService(self.runner)

    @cached_property
    def teams(self) -> TeamService:
        from functions.services.teams import TeamService

        return TeamService(self.runner)

    @cached_property
    def registration(self) -> RegistrationService:
        from functions.services.registration import RegistrationService

        return RegistrationService(self.runner)

    @cached_property
    def rulings(self) -> RulingService:
        from functions.services.rulings import RulingService

        return RulingService(self.runner)

    @cached_property
    def staff(self) -> StaffService:
        from functions.services.staff import StaffService

        return StaffService(self.runner)

    @cached_property
    def rounds(self) -> RoundService:
        from functions.services.rounds import RoundService

        return RoundService(self.runner)

    @cached_property
    def tables(self) -> TableService:
        from functions.services.tables import TableService

        return TableService(self.runner)

    @cached_property
    def games(self) -> GameService:
        from functions.services.games import GameService

        return GameService(self.runner)

    @cached_property
    def scoreboard(self) -> StandingsService:
        from functions.services.standings import StandingsService

        return StandingsService(self.runner, self.linger)

    @cached_property
    def feed(self) -> FeedService:
        from functions.services.feed import FeedService

        return FeedService(self.runner)

    @cached_property
    def webhooks(self) -> WebhookService:
        from functions.services.webhooks import WebhookService

        return WebhookService(self.runner, self.sender)

    @cached_property
    def webhook_delivery(self) -> WebhookDelivery:
        from functions.workers.webhook_delivery import WebhookDelivery

        return WebhookDelivery(self.runner, self.deliveries, self.sender)

    @cached_property
    def relay(self) -> Relay:
        from functions.workers.relay import Relay

        return Relay(self.runner, self.timers, self.bus, self.webhook_delivery, self.in_flight)

    @cached_property
    def clock(self) -> TimerService:
        from functions.workers.timers import TimerService

        return TimerService(self.runner, self.timers, self.in_flight)
