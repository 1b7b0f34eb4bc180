"""Whole hands dealt, played and scored by OpenSpiel, which shares no code with Spadeboard."""

from dataclasses import dataclass

import pyspiel

SEATS = ("north", "east", "south", "west")
DEALER = "west"  # OpenSpiel's north always leads.

# A side that bids 4 cannot take the ten bags that would bring on OpenSpiel's bag penalty.
BIDS = (2, 2, 3, 3, 4)


@dataclass(frozen=True)
class PlayedHand:
    bids: dict[str, list[int]]
    plays: list[str]
    winners: list[str]
    tricks: dict[str, list[int]]
    points: dict[str, int]

    def as_posted(self, number):
        """With the cards and no tricks, so that the referee has to count them."""
        sides = {side: {"bids": bids} for side, bids in self.bids.items()}
        return {"number": number, "dealer": DEALER, "plays": self.plays, **sides}


def play_hand(random, choices=BIDS):
    state = pyspiel.load_game("spades").new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))

    bids = [random.choice(choices) for _ in SEATS]
    for bid in bids:
        state.apply_action(state.string_to_action(str(bid) if bid else "Nil"))

    plays, played_by = [], []
    while not state.is_terminal():
        action = random.choice(state.legal_actions())
        plays.append(state.action_to_string(action))
        played_by.append(SEATS[state.current_player()])
        state.apply_action(action)

    # OpenSpiel names no winners, but each leads the next trick, and its tally gives away the last.
    winners = played_by[4::4]
    tricks = _tricks_taken(state)
    winners += [seat for seat, taken in zip(SEATS, tricks, strict=True) if taken > winners.count(seat)]
    points = dict(zip(("ns", "ew"), state.get_current_scores(), strict=True))
    return PlayedHand(_by_side(bids), plays, winners, _by_side(tricks), points)


def _tricks_taken(state):
    words = str(state).partition("Tricks taken:")[2].split()
    return [int(word) for word in words[4:8]]


def _by_side(by_seat):
    return {"ns": by_seat[0::2], "ew": by_seat[1::2]}
