"""A tournament that calls its games to tables, with the model kept beside it."""

from collections import Counter
from contextlib import suppress
from itertools import count

from tests.stateful.calling import checks
from tests.stateful.model.hall import TARGET, Game, Hall
from tests.support.hall import START
from tests.support.interleaving import Crash

MOST_TABLES = 4
GAME_SECONDS = 900
TURN_SECONDS = 60
SWEEP_SECONDS = 300


class CalledDay:
    def __init__(self, hall, teams, stages):
        self.hall, self.serial = hall, count(1)
        self.model = Hall([dict(stage) for stage in stages], set(range(1, teams + 1)))
        rules = {"target": TARGET, "seconds": GAME_SECONDS}
        self.take_over(hall.tournament(teams, rules=rules, stages=stages))
        # The timers and records lost up to the last repair, and up to the last recovery.
        self._repaired = self._recovered = Counter()
        self.look()

    def take_over(self, organizer):
        self.organizer = organizer
        cards = organizer.get(f"/tables?count={MOST_TABLES}").ok()["tables"]
        self.tablets = {card["table"]: organizer.using(card["token"]) for card in cards}

    @property
    def now(self):
        return int((self.hall.now - START).total_seconds())

    @property
    def open_rounds(self):
        return [each["number"] for each in self.rounds if each["started_at"] and each["status"] != "closed"]

    @property
    def is_running(self):
        return self.queue["state"] in ("calling", "paused", "stopped")

    @property
    def is_over(self):
        return self.queue["state"] == "ended"

    def send(self, method, path, body=None, *, by=None, may_refuse=()):
        """The reply, or None after a refusal with one of those codes. It is sent again after a crash."""
        key, reply = f"write-{next(self.serial)}", None
        while not reply:
            with suppress(Crash):
                reply = (by or self.organizer).send(method, path, body, key=key)
            if not reply:
                checks.nobody_is_in_two_places(self.organizer.get("/rounds").ok()["rounds"])
        print(f"{self.now:6} {method} {path} {body or ''} -> {reply.status} {reply.json.get('code', '')}")
        if reply.status < 400:
            return reply
        # A request that cuts in on a close is told to come back.
        is_closing = reply.status == 503 and "being closed" in reply["detail"]
        assert is_closing or reply["code"] in may_refuse, reply.content
        return None

    def look(self):
        """Note where the product has put each game, and check all that must hold at any moment."""
        self.rounds = self.organizer.get("/rounds").ok()["rounds"]
        self.queue = self.organizer.get("/queue").ok().json
        checks.nobody_is_in_two_places(self.rounds)
        model, before = self.model, self.model.games
        model.games = {}
        for round in self.rounds:
            for shown in round["games"]:
                game = self._noted(before, round, shown)
                model.games[game.round, game.number] = game
                checks.the_score_is_its_own(model, game, shown, round)
        checks.no_play_is_lost(before, model.games)
        checks.the_queue_agrees(self)
        if not self.is_running:
            model.is_stopped, model.paused_at = False, None

    def _noted(self, before, round, shown):
        teams = shown["ns"]["team"]["id"], shown["ew"]["team"]["id"]
        game = before.get((round["number"], shown["table"]))
        if not game or game.teams != teams:
            game = Game(round["number"], shown["table"], teams, round["stage"])
        if shown["at_table"] not in (None, game.at_table):
            print(f"{self.now:6} {game.path} {teams} is called to table {shown['at_table']}")
            game.tables.add(shown["at_table"])
        if shown["freed"] and not game.is_freed:
            print(f"{self.now:6} {game.path} {teams} is freed")
            game.freed_by = self.now
        game.at_table, game.is_freed = shown["at_table"], shown["freed"]
        game.is_final, game.is_time_up = shown["status"] == "final", shown["status"] == "time_up"
        game.winner = shown["winner"] and shown[shown["winner"]]["team"]["id"]
        game.is_forfeit = shown["ended_by"] == "forfeit"
        return game

    def recover(self):
        """Give late and lost messages their time, and check that nothing is then left undone."""
        lost = Counter({each: self.hall.struck[each] for each in ("lost timer", "lost record")})
        unrepaired = lost - self._repaired
        with self.hall.without_faults():
            # The sweep makes good any loss, unless its own timer is lost as well.
            if unrepaired["lost timer"] and unrepaired.total() > 1:
                self.repair()
            self.hall.deliver_what_is_late()
            if lost - self._recovered:
                self.hall.pass_time(SWEEP_SECONDS)
            self._recovered = lost
            self.look()
            checks.nothing_is_left_undone(self)

    def repair(self):
        self._repaired = Counter(self.hall.struck)
        self.send("POST", "/repair")
