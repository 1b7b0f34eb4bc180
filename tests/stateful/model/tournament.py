"""The teams, and the rounds that have started. Only the pairings are taken from the product."""

from dataclasses import dataclass, field

from tests.stateful.model.game import Forfeit, Game


@dataclass
class Team:
    name: str
    absent: bool = False
    # Those in force, by id, earliest first, each as it was posted.
    rulings: dict = field(default_factory=dict)
    ruled_during: dict = field(default_factory=dict)

    def ruled(self, kind):
        return [id for id, each in self.rulings.items() if each["kind"] == kind and "substitute" not in each]

    @property
    def departure(self):
        return next(iter(self.ruled("disqualify") + self.ruled("withdraw")), None)

    @property
    def status(self):
        if self.departure:
            return "disqualified" if self.ruled("disqualify") else "withdrawn"
        return "absent" if self.absent else "active"


@dataclass
class Round:
    number: int
    target: int
    ends_at: int | None
    paused_with: int | None = None
    # Once it is closed, the `ended_by` of the games that were still going.
    closed: str | None = None
    games: dict = field(default_factory=dict)
    byes: list = field(default_factory=list)

    def pair(self, seats, byes):
        """`seats` is {table: (ns, ew)}. A table that keeps its teams keeps its game."""
        kept = {table: game for table, game in self.games.items() if seats.get(table) == self.seats[table]}
        self.games = {table: kept.get(table) or Game(self, table, *seats[table]) for table in sorted(seats)}
        self.byes = byes

    @property
    def seats(self):
        return {table: tuple(game.teams.values()) for table, game in self.games.items()}

    @property
    def teams(self):
        return {*self.byes, *(team for pair in self.seats.values() for team in pair)}

    @property
    def is_played_out(self):
        return all(game.is_final for game in self.games.values())

    def status(self, now):
        if self.closed:
            return "closed"
        return "paused" if self.ends_at is None else "expired" if now >= self.ends_at else "running"

    def pause(self, now):
        if self.ends_at is not None:
            self.ends_at, self.paused_with = None, self.ends_at - now

    def resume(self, now):
        if self.ends_at is None:
            self.ends_at, self.paused_with = now + self.paused_with, None

    def extend(self, seconds, now):
        if self.ends_at is None:
            self.paused_with = max(self.paused_with + seconds, 0)
        elif seconds > 0 or now < self.ends_at:
            self.ends_at = max(max(self.ends_at, now) + seconds, now)

    def close(self, now):
        self.closed = "time" if self.status(now) == "expired" else "organizer"


@dataclass
class Tournament:
    planned: int
    target: int
    teams: dict = field(default_factory=dict)
    rounds: list = field(default_factory=list)
    cut_short: bool = False

    @property
    def open_round(self):
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def is_over(self):
        return self.cut_short or (len(self.rounds) == self.planned and not self.open_round)

    @property
    def games(self):
        return [game for round in self.rounds for game in round.games.values()]

    @property
    def active(self):
        return [id for id, team in self.teams.items() if team.status == "active"]

    def take_back(self, id, ruling):
        """Its forfeit goes too, unless the team left in that round by another ruling as well."""
        team = self.teams[id]
        terms = team.rulings.pop(ruling)
        for game in self.games:
            forfeit = game.rulings.pop(ruling, None)
            if forfeit and team.departure and team.ruled_during[team.departure] is game.round:
                game.rulings[team.departure] = forfeit
        return terms

    def forfeit_for_leavers(self):
        """A team that has left forfeits its unfinished game in the round under way."""
        for game in self.open_round.games.values() if self.open_round else ():
            if not game.is_final:
                for side, id in game.teams.items():
                    if departure := self.teams[id].departure:
                        game.rulings[departure] = Forfeit((side,))
