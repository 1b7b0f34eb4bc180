import pytest

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Night:
    """Of people who enter alone and are paired by hand. They are known by name: "Ann Bob v Cy Di"."""

    def __init__(self, hall, people, rounds=3, **settings):
        stages = settings.pop("stages", [{"draw": "manual", "rounds": rounds}])
        self.organizer = hall.tournament(0, entry="individual", stages=stages, **settings)
        self.organizer.post("/teams", {"teams": [{"name": name} for name in NAMES[:people]]}).ok()
        self.ids = {name: id for id, name in enumerate(NAMES[:people], 1)}
        self.round = 0

    def start(self, *tables):
        self.round += 1
        games = [
            {"table": table, "ns": self._ids(ns), "ew": self._ids(ew)}
            for table, (ns, ew) in enumerate((each.split(" v ") for each in tables), 1)
        ]
        seated = " ".join(tables).split()
        byes = [id for name, id in self.ids.items() if name not in seated and self._is_in(id)]
        self.organizer.put(f"/rounds/{self.round}/games", {"games": games, "byes": byes}).ok()
        self.organizer.post(f"/rounds/{self.round}/start").ok()
        return self.organizer.game(self.round)

    def end(self, *scores):
        for table, (ns, ew) in enumerate(scores, 1):
            self.organizer.rule_result(self.round, table, ns, ew)
        self.organizer.post(f"/rounds/{self.round}/close").ok()

    def play(self, scores_by_table):
        self.start(*scores_by_table)
        self.end(*scores_by_table.values())

    def penalize(self, who, side="ns", **terms):
        named = {"member": self.ids[who]} if who else {}
        ruling = {"kind": "penalty", "side": side, "reason": "Signalling", **named, **terms}
        return self.organizer.game(self.round).post("/rulings", ruling)

    def withdraw(self, who, **terms):
        ruling = {"kind": "withdraw", "reason": "Went home", **terms}
        return self.organizer.post(f"/teams/{self.ids[who]}/rulings", ruling).ok()

    def column(self, field, query=""):
        rows = self.organizer.get(f"/standings{query}").ok()["standings"]
        return {row["team"]["name"]: row[field] for row in rows}

    def row(self, who, *fields):
        return tuple(self.organizer.standings()[self.ids[who]][field] for field in fields)

    def _ids(self, side):
        return [self.ids[name] for name in side.split()]

    def _is_in(self, id):
        return self.organizer.get(f"/teams/{id}")["status"] == "active"


@pytest.fixture
def night_of(hall):
    return lambda people, **settings: Night(hall, people, **settings)
