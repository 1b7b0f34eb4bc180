"""A hall whose games are called to tables, as someone at the desk would note it down.

Who meets whom, and which game is called first, is the product's to say. Times are in seconds.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

TARGET = 90
REMATCH_WAIT = 300


@dataclass
class Game:
    round: int
    number: int
    teams: tuple
    stage: int
    # As the product last showed it.
    at_table: int | None = None
    is_freed: bool = False
    is_final: bool = False
    is_time_up: bool = False
    is_forfeit: bool = False
    winner: int | None = None
    freed_by: int | None = None
    tables: set = field(default_factory=set)
    # By entry id, north-south's tricks. Both sides bid just what they take.
    hands: dict = field(default_factory=dict)
    # The id and the terms of the organizer's result or forfeit.
    ruling: tuple | None = None
    is_held: bool = False
    # When it must give up its table, if it is over by then.
    frees_at: int = 0

    @property
    def path(self):
        return f"/rounds/{self.round}/games/{self.number}"

    @property
    def is_at_table(self):
        return self.at_table is not None and not self.is_freed

    @property
    def is_waiting(self):
        return not (self.is_at_table or self.is_final)

    @property
    def is_done(self):
        return self.is_freed and self.is_final

    def scores(self):
        if self.ruling and self.ruling[1]["kind"] == "result":
            return self.ruling[1]["ns"], self.ruling[1]["ew"]
        ns = ew = 0
        for tricks in self.hands.values():
            if not has_a_winner(ns, ew):
                ns, ew = ns + 10 * tricks, ew + 10 * (13 - tricks)
        return ns, ew


def has_a_winner(ns, ew):
    return max(ns, ew) >= TARGET and ns != ew


@dataclass
class Hall:
    stages: list
    teams: set
    # The number of the latest stage that was started, from 1.
    stage_number: int = 0
    games: dict = field(default_factory=dict)
    closed_tables: set = field(default_factory=set)
    fixed_tables: dict = field(default_factory=dict)
    absent: set = field(default_factory=set)
    # By team, the id of the ruling by which it left.
    gone: dict = field(default_factory=dict)
    ever_gone: set = field(default_factory=set)
    buy_backs: Counter = field(default_factory=Counter)
    # By team, when it last arrived, came back or bought back.
    came_at: dict = field(default_factory=dict)
    paused_at: int | None = None
    resumed_at: int = 0
    is_stopped: bool = False
    was_cut_short: bool = False
    deadline: int | None = None

    @property
    def stage(self):
        return self.stages[max(self.stage_number, 1) - 1]

    @property
    def stage_games(self):
        return [game for game in self.games.values() if game.stage == self.stage_number]

    @property
    def playing(self):
        return [game for game in self.games.values() if game.is_at_table]

    @property
    def waiting(self):
        return [game for game in self.stage_games if game.is_waiting]

    @property
    def open_tables(self):
        return set(range(1, self.stage["tables"] + 1)) - self.closed_tables

    @property
    def free_tables(self):
        return self.open_tables - {game.at_table for game in self.playing}

    @property
    def free_teams(self):
        busy = {team for game in self.playing for team in game.teams}
        return self.teams - self.absent - self.gone.keys() - busy

    def is_calling(self, now):
        is_in_time = self.deadline is None or now < self.deadline
        return self.paused_at is None and not self.is_stopped and is_in_time

    def tables_for(self, teams):
        """The free tables that they could sit at. Either team's fixed table may be the one honoured."""
        fixed = {self.fixed_tables.get(team) for team in teams} & self.open_tables
        return set() if fixed - self.free_tables else fixed or self.free_tables

    def could_be_called(self):
        ready = (game for game in self.waiting if not game.is_held and self.free_teams >= set(game.teams))
        return [game for game in ready if self.tables_for(game.teams)]

    def could_be_paired(self, losses, now):
        """In open play."""
        most = self.stage.get("max_losses", float("inf"))
        drawn = {team for game in self.waiting for team in game.teams}
        free = [team for team in self.free_teams - drawn if losses[team] - self.buy_backs[team] < most]
        met = {frozenset(game.teams) for game in self.games.values()}
        return [
            pair
            for pair in combinations(free, 2)
            if self.tables_for(pair)
            and (
                frozenset(pair) not in met
                or not (self.playing or self.waiting)
                or now >= min(map(self._free_since, pair)) + REMATCH_WAIT
            )
        ]

    def _free_since(self, team):
        freed = (game.freed_by or 0 for game in self.stage_games if team in game.teams)
        return max([self.came_at.get(team, 0), *freed])
