"""A night of individuals beside its model. The seats are read from the API, and checked as they change."""

from tests.stateful.individuals import model
from tests.stateful.individuals.model import HANDS_A_GAME, Game, Round


class Night:
    def __init__(self, hall, people, stages):
        self.hall, self.is_called = hall, "tables" in stages[0]
        rules = {"max_hands": HANDS_A_GAME, "seconds": None}
        self.desk = hall.started(people, entry="individual", stages=stages, rules=rules)
        self.people, self.rounds = list(range(1, people + 1)), {}
        # The rulings by which people have left, in order, by person.
        self.departures = {}
        self.look()

    @property
    def present(self):
        return [each for each in self.people if each not in self.departures]

    def open_games(self):
        rounds = ((number, round) for number, round in self.rounds.items() if round.is_open)
        return {(number, table): game for number, round in rounds for table, game in round.games.items()}

    def in_play(self):
        games = self.open_games().items()
        return {
            at: game for at, game in games if not game.is_over and (at in self.seated or not self.is_called)
        }

    def look(self):
        self.hall.settle()
        self.is_over = self.desk.get().ok()["status"] == "finished"
        self.seated = set(self.desk.playing().values())
        self.rounds = {shown["number"]: self._round(shown) for shown in self.desk.get("/rounds")["rounds"]}
        self._check_tables()
        rows = self.desk.standings()
        shown = {id: (row["points"], row["wins"], row["sit_outs"]) for id, row in rows.items()}
        assert shown == model.standings(self.people, self.rounds.values())

    def _round(self, shown):
        known = dict(self.rounds[shown["number"]].games) if shown["number"] in self.rounds else {}
        games = {}
        for each in shown["games"]:
            seats = tuple(member["id"] for side in ("ns", "ew") for member in each[side]["members"])
            is_same = each["table"] in known and known[each["table"]].seats == seats
            game = games[each["table"]] = known.pop(each["table"]) if is_same else Game(seats)
            assert (each["ns"]["score"], each["ew"]["score"]) == (game.score(0), game.score(1))
            assert (each["status"] == "final") == (game.is_over or shown["status"] == "closed")
            gone = (self.departures.keys() & seats) - game.stood_in_for
            assert each["status"] == "final" or not gone, "A game waits for someone who has left."
        assert not any(game.hands for game in known.values()), "A game with hands has lost its seats."
        round = Round(games, [each["id"] for each in shown["byes"]], shown["status"])
        placed = [*(person for game in games.values() for person in game.seats), *round.byes]
        assert len(set(placed)) == len(placed)
        if round.status == "drawn" and shown["stage"] == 1:
            assert (sorted(placed), len(round.byes)) == (self.present, len(self.present) % 4)
        return round

    def _check_tables(self):
        games = self.open_games()
        at_tables = [person for at in self.seated for person in games[at].seats]
        assert len(set(at_tables)) == len(at_tables), "Someone is at two tables."
