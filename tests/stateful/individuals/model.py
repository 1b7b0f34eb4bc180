"""What a night of individuals should add up to, worked out with none of the product's code."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

HANDS_A_GAME = 2
BONUS = 50


@dataclass
class Game:
    # North, south, east and west. A side is 0 or 1.
    seats: tuple
    # The tricks of north-south in each hand. Both sides bid just what they take.
    hands: list = field(default_factory=list)
    # By side: the person whose leaving forfeited it.
    leavers: dict = field(default_factory=dict)
    stood_in_for: set = field(default_factory=set)

    def side_of(self, person):
        return self.seats.index(person) // 2

    def score(self, side):
        return sum(10 * (13 - tricks if side else tricks) for tricks in self.hands)

    @property
    def is_played_out(self):
        return len(self.hands) == HANDS_A_GAME

    @property
    def is_over(self):
        return self.is_played_out or bool(self.leavers)

    def has_won(self, side):
        if self.leavers:
            return side not in self.leavers
        return self.score(side) > self.score(1 - side)


@dataclass
class Round:
    games: dict
    byes: list
    status: str

    @property
    def is_open(self):
        return self.status not in ("drawn", "closed")


def standings(people, rounds):
    """Each person's points, wins and sit-outs."""
    played, forfeits = {each: [] for each in people}, {each: [] for each in people}
    wins, sit_outs = Counter(), Counter()
    for round in rounds:
        is_closed = round.status == "closed"
        sit_outs.update(round.byes if is_closed else ())
        for game in (each for each in round.games.values() if each.is_over or is_closed):
            for person in set(game.seats) - game.stood_in_for:
                side = game.side_of(person)
                if game.leavers.get(side, person) != person:
                    sit_outs[person] += 1
                    continue
                wins[person] += (has_won := game.has_won(side))
                total = game.score(side) + BONUS * has_won
                if game.leavers:
                    forfeits[person].append((total, has_won))
                else:
                    played[person].append(total)
    everyone = [total for totals in played.values() for total in totals]

    def points(person):
        totals = played[person] or everyone or [0]
        mean = floor(Fraction(sum(totals), len(totals)) + Fraction(1, 2))
        forfeited = (max(total, mean) if has_won else total for total, has_won in forfeits[person])
        return sum(played[person]) + sum(forfeited) + mean * sit_outs[person]

    return {person: (points(person), wins[person], sit_outs[person]) for person in people}
