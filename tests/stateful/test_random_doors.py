"""Random days at the door, with faults, against an independent model of places, check-ins and money.

`DOORS=50 pytest tests/stateful/test_random_doors.py` plays so many of each format.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from tests.support.door import Door
from tests.support.interleaving import Crash
from tests.support.unreliable import on_dynamodb, on_sqlite

DAYS = int(os.environ.get("DOORS", "4"))
STEPS = 120
FORMATS = {
    "rounds": {"stages": [{"draw": "random", "rounds": 3, "rematches": True}]},
    "called": {"stages": [{"draw": "random", "rounds": 1, "tables": 2}]},
    "individual": {"entry": "individual"},
}


@dataclass(eq=False)
class Entry:
    link: object
    id: int
    halves: int
    status: str
    here: bool = False
    paid: int = 0
    partner: "Entry | None" = None
    has_played: bool = False

    @property
    def team(self):
        return [self, self.partner] if self.partner else [self]

    @property
    def is_in_roster(self):
        return self.has_played or (self.status == "accepted" and (self.halves == 2 or bool(self.partner)))


class Day:
    def __init__(self, hall, dice, settings):
        self.hall, self.dice, self.numbers = hall, dice, count(1)
        self.capacity, self.is_checking_in, self.has_started = 8, False, False
        self.is_individual = "entry" in settings
        self.door = Door.opened(hall, settings=settings, capacity=self.capacity)
        self.form, self.entries, self.outcomes = self.door.form, [], set()

    def send(self, client, method, path="", body=None):
        """As a page does: again with the same key, until there is an answer."""
        key = f"key {next(self.numbers)}"
        while True:
            with suppress(Crash):
                if (reply := client.send(method, path, body, key=key)).status != 503:
                    return reply.ok()

    def any(self, suits):
        return self.dice.choice([each for each in self.entries if suits(each)] or [None])

    def free(self):
        taken = (each for each in self.entries if each.status == "accepted" or each.has_played)
        return 2 * self.capacity - sum(each.halves for each in taken)

    def move_up(self):
        for each in self.entries:
            if each.status == "waitlisted" and each.halves <= self.free():
                each.status = "accepted"

    def sign_up(self):
        players = [
            f"Player {next(self.numbers)}" for _ in range(self.dice.randint(1, 2 - self.is_individual))
        ]
        made = self.send(self.dice.choice([self.form, self.door]), "POST", "/signups", {"players": players})
        halves = 2 if self.is_individual else len(players)
        status = "accepted" if halves <= self.free() else "waitlisted"
        assert made["status"] == status
        self.entries.append(Entry(self.door.link(made), made["id"], halves, status))
        self.outcomes.add(status)

    def check_in(self):
        if entry := self.any(lambda each: each.status != "cancelled"):
            entry.here = not self.is_checking_in or self.dice.random() < 0.85
            caller = entry.link if self.is_checking_in else self.door.official(entry.link)
            self.send(caller, "PATCH", body={"checked_in": entry.here})
            self.outcomes.add("checked in")

    def pay(self):
        if entry := self.any(bool):
            entry.paid = self.dice.randrange(5000)
            self.send(self.door.official(entry.link), "PATCH", body={"paid_cents": entry.paid})
            self.outcomes.add("paid")

    def cancel(self):
        if entry := self.any(lambda each: each.status != "cancelled" and not self.is_needed(each)):
            self.send(self.dice.choice([entry.link, self.door.official(entry.link)]), "DELETE")
            for each in entry.team:
                if each is entry or each.has_played:
                    each.status = "cancelled"
                each.partner = each.partner if each.has_played else None
            self.outcomes.add("withdrew" if entry.has_played else "cancelled")

    def is_needed(self, entry):
        """With too few left, the tournament would finish."""
        staying = sum(each.has_played and each.status == "accepted" for each in self.entries)
        return entry.has_played and staying <= 5

    def pair(self):
        singles = [each for each in self.entries if each.status == "accepted" and not each.is_in_roster]
        if len(singles) > 1:
            one, other = self.dice.sample(singles, 2)
            self.send(self.door, "POST", "/signups/pairs", {"pairs": [[one.id, other.id]]})
            one.partner, other.partner = other, one
            self.outcomes.add("paired")

    def raise_capacity(self):
        self.capacity += 1
        self.send(self.door, "PATCH", body={"signup": {"capacity": self.capacity}})
        self.outcomes.add("raised")

    def open_check_in(self):
        if not (self.is_checking_in or self.has_started):
            self.is_checking_in = True
            self.send(self.door, "PATCH", body={"signup": {"check_in_open": True}})
            self.outcomes.add("opened")

    def is_present(self, entry):
        is_here = not self.is_checking_in or all(each.here for each in entry.team)
        return entry.is_in_roster and entry.status == "accepted" and is_here

    def start(self):
        present = [each for each in self.entries if self.is_present(each)]
        if not self.has_started and sum(each.halves for each in present) >= 12:
            self.send(self.door, "POST", "/draw", {"seed": "spring"})
            self.send(self.door, "POST", "/rounds/1/start")
            self.has_started = True
            for each in present:
                each.has_played = True
            teams = {each.link.get()["team"] for each in present}
            assert (
                self.hall.another_function(self.hall).runner.open(self.door.id).tournament.have_played
                == teams
            )
            self.outcomes.add("started")

    def pass_time(self):
        self.hall.pass_time(self.dice.choice([0.5, 2, 10]))

    def check_the_door(self):
        listed = self.door.get("/signups").ok().json
        assert listed["places_left"] == max(self.free(), 0) / 2
        assert [(each["id"], each["paid_cents"]) for each in listed["signups"]] == [
            (each.id, each.paid) for each in self.entries
        ]
        for shown, entry in zip(listed["signups"], self.entries, strict=True):
            assert shown["status"] == entry.status
            assert shown["checked_in"] == entry.here or entry.status == "cancelled"
        return listed["signups"]

    def check_the_roster(self):
        """Whatever timers were lost, a look at the door sets them again."""
        with self.hall.without_faults():
            self.hall.pass_time(101)
            self.check_the_door()
            self.hall.pass_time(1)
        teams = {team["id"]: team["status"] for team in self.door.get("/teams")["teams"]}
        expected = {}
        for shown, entry in zip(self.check_the_door(), self.entries, strict=True):
            assert (shown["team"] is not None) == entry.is_in_roster
            if entry.is_in_roster:
                away = "withdrawn" if entry.status == "cancelled" else "absent"
                expected[shown["team"]] = "active" if self.is_present(entry) else away
        assert teams == expected


WEIGHTS = {
    Day.sign_up: 8,
    Day.check_in: 10,
    Day.pay: 2,
    Day.cancel: 3,
    Day.pair: 2,
    Day.raise_capacity: 0.5,
    Day.open_check_in: 0.5,
    Day.start: 1.5,
    Day.pass_time: 3,
    Day.check_the_roster: 0.5,
}


def play(store, format, seed, steps=STEPS):
    dice = Random(f"{format} {seed}")
    with store(dice) as hall:
        day = Day(hall, dice, FORMATS[format])
        hall.fault_rate = 0.1
        for action in dice.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
            action(day)
            day.move_up()
            day.check_the_door()
        day.check_the_roster()
        assert hall.struck
    return day.outcomes


@pytest.mark.parametrize("format", FORMATS)
def test_the_door_and_the_roster_follow_the_model(format):
    outcomes = set().union(*(play(on_sqlite, format, seed) for seed in range(DAYS)))
    assert {"accepted", "waitlisted", "cancelled", "checked in", "started", "withdrew"} <= outcomes


def test_they_do_on_dynamodb_too():
    assert "waitlisted" in play(on_dynamodb, "rounds", 0, steps=60)
