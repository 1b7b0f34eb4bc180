from dataclasses import dataclass
from datetime import datetime

from core.actor import Actor
from functions.desk.call import Call
from functions.desk.clerk import Clerk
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


@dataclass(frozen=True, eq=False)
class Desk:
    """Everything that an entry point can ask for."""

    clerk: Clerk
    tournaments: Tournaments
    moving: Moving
    teams: Teams
    registration: Registration
    rulings: Rulings
    staff: Volunteers
    rounds: Rounds
    tables: Tables
    games: Games
    scoreboard: Scoreboard
    feed: Feed
    webhooks: Webhooks
    courier: Courier
    relay: Relay
    clock: Timekeeper

    def now(self) -> datetime:
        return self.clerk.now()

    def admit(self, call: Call) -> Actor:
        return self.clerk.admit(call)
