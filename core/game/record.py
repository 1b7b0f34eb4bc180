"""What a game's log leaves in force."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from itertools import count

from core.game import log
from core.game.clock import Announcement
from core.game.log import Action, Entry, HandRecorded, Ruled
from core.game.place import Place
from core.game.terms import ExtraTime, Forfeit, PaperResult, Penalty, replaced_among
from core.hand import Hand
from core.result import EndedBy
from core.seats import Seat, Side

_NOWHERE = Place()
_SHOWS_TEAMS_SEATED = log.BidsPlaced | log.HandRecorded | log.HandCorrected | log.DirectorCalled


@dataclass(frozen=True, slots=True)
class Record:
    hands: tuple[HandRecorded, ...] = ()
    # As they were before a correction, so that a tablet's retry of one is known for what it is.
    outdated: tuple[Hand, ...] = ()
    # A copy of a hand for each further entry that agreed with it, under that entry's id.
    agreed: tuple[Hand, ...] = ()
    # Every version of the hands that were removed.
    removed: tuple[Hand, ...] = ()
    struck: frozenset[int] = frozenset()
    # The highest number ever recorded, and the hands that an official has had the last word on.
    highest: int = 0
    vouched_for: frozenset[int] = frozenset()
    bids: Hand | None = None
    held: tuple[Hand, ...] = ()
    # Held once, and since accepted or dropped.
    cleared: tuple[Hand, ...] = ()
    rulings: tuple[Ruled, ...] = ()
    finished: EndedBy | None = None
    announced: frozenset[Announcement] = frozenset()
    place: Place = _NOWHERE
    called_at: datetime | None = None
    confirmed: frozenset[Side] = frozenset()
    lost: log.RecordLost | None = None

    @staticmethod
    def of(entries: Iterable[Entry]) -> "Record":
        return reduce(Record.after, (entry.action for entry in entries), Record())

    def after(self, action: Action) -> "Record":
        if self.confirmed and isinstance(action, log.Scoring):
            return replace(self, confirmed=frozenset()).after(action)
        if self.place.at_table and not self.place.seated and isinstance(action, _SHOWS_TEAMS_SEATED):
            return replace(self, place=replace(self.place, seated=True)).after(action)
        match action:
            case log.HandRecorded():
                return self._with_hand(action)
            case log.BidsPlaced(hand):
                return replace(self, bids=hand)
            case log.HandCorrected(hand, by_official):
                return self._corrected(hand, by_official)
            case log.HandAgreed(number, entry_id):
                copy = replace(self.hands[number - 1].hand, entry_id=entry_id)
                return replace(self, agreed=(*self.agreed, copy))
            case log.HandRemoved(number):
                return self._without_hand(number)
            case log.HandStruck(number):
                return replace(self, struck=self.struck | {number}, vouched_for=self.vouched_for | {number})
            case log.HandHeld(hand):
                return replace(self, held=(*self.held, hand))
            case log.HeldCleared(_, place):
                gone = slice(place - 1, place) if place else slice(0, len(self.held))
                held = self.held[: gone.start] + self.held[gone.stop :]
                return replace(self, held=held, cleared=self.cleared + self.held[gone])
            case log.Finished(ended_by):
                return replace(self, finished=ended_by)
            case log.FinishTakenBack():
                return replace(self, finished=None)
            case log.Ruled():
                return replace(self, rulings=(*self.rulings, action))
            case log.RulingTakenBack(id):
                return replace(self, rulings=tuple(ruled for ruled in self.rulings if ruled.ruling != id))
            case log.ExtraTimeExpired(ends_at):
                return self.after(log.ClockReached(Announcement("game.expired", ends_at)))
            case log.ClockReached(announcement):
                return replace(self, announced=self.announced | {announcement})
            case log.SentBack():
                return replace(self, place=self.place.after(action), bids=None)
            case log.Called() | log.TableFreed():
                return replace(self, place=self.place.after(action))
            case log.Reseated():
                return Record(place=Place(tables=self.place.tables))
            case log.RecordLost():
                return replace(self, lost=action)
            case log.DirectorCalled(at):
                return replace(self, called_at=at)
            case log.CallCleared():
                return replace(self, called_at=None)
            case log.Confirmed(side):
                return replace(self, confirmed=self.confirmed | {side})

    @property
    def is_damaged(self) -> bool:
        """Lost, with no paper result or forfeit given since."""
        return self.lost is not None and not any(
            ruled.ruling > self.lost.last_ruling and isinstance(ruled.terms, PaperResult | Forfeit)
            for ruled in self.rulings
        )

    @property
    def next_hand(self) -> int:
        return len(self.hands) + 1

    @property
    def hands_played(self) -> int:
        return len(self.hands) - len(self.struck)

    @property
    def paper_result(self) -> PaperResult | None:
        terms = (ruled.terms for ruled in reversed(self.rulings))
        return next((each for each in terms if isinstance(each, PaperResult)), None)

    @property
    def table_result(self) -> Ruled | None:
        """The paper result in force, if the table sent it."""
        results = (ruled for ruled in reversed(self.rulings) if isinstance(ruled.terms, PaperResult))
        return last if (last := next(results, None)) and last.is_from_table else None

    @property
    def replaced(self) -> set[int]:
        """The ids of the rulings whose place a paper result has taken."""
        return replaced_among((ruled.ruling, ruled.terms) for ruled in self.rulings)

    @property
    def penalties(self) -> list[Penalty]:
        """Those that count: a paper result takes the place of all before it, unless it keeps them.

        One on a struck hand passes to the next, as it does when its hand is removed.
        """
        penalties: list[Penalty] = []
        for ruled in self.rulings:
            if isinstance(ruled.terms, Penalty):
                hand = next(each for each in count(ruled.terms.hand) if each not in self.struck)
                penalties.append(replace(ruled.terms.on_game, hand=hand))
            elif isinstance(ruled.terms, PaperResult) and not ruled.terms.keep_penalties:
                penalties.clear()
        return penalties

    @property
    def forfeited(self) -> set[Side]:
        return {side for each in self.rulings if isinstance(each.terms, Forfeit) for side in each.terms.sides}

    def excused(self, side: Side) -> int | None:
        """The partner of a person who has left, if the side forfeits for no other reason."""
        terms = (ruled.terms for ruled in self.rulings)
        excused = [each.excused for each in terms if isinstance(each, Forfeit) and side in each.sides]
        if len(excused) != 1 or any(each.side is side and each.step.forfeit for each in self.penalties):
            return None
        return excused[0]

    @property
    def extra_time(self) -> tuple[ExtraTime, ...]:
        return tuple(ruled.terms for ruled in self.rulings if isinstance(ruled.terms, ExtraTime))

    def sent_as(self, entry_id: str) -> list[Hand]:
        """Every version that the game has had of that entry."""
        hands = (*(each.hand for each in self.hands), *self.outdated, *self.agreed, *self.removed)
        return [hand for hand in hands if hand.entry_id == entry_id]

    def turn_to_deal(self, number: int) -> Seat | None:
        """Whose deal that hand is, going clockwise from the last hand before it that names its dealer."""
        turn: Seat | None = None
        for recorded in self.hands[: number - 1]:
            dealer = recorded.hand.dealer or turn
            turn = dealer.left if dealer and recorded.hand.number not in self.struck else dealer
        return turn

    def _with_hand(self, recorded: HandRecorded) -> "Record":
        number = recorded.hand.number
        return replace(
            self,
            hands=(*self.hands, recorded),
            highest=max(self.highest, number),
            vouched_for=self.vouched_for | {number} if recorded.admitted else self.vouched_for,
            bids=None,
        )

    def _corrected(self, hand: Hand, by_official: bool) -> "Record":
        old = self.hands[hand.number - 1]
        return replace(
            self,
            hands=tuple(replace(old, hand=hand) if each is old else each for each in self.hands),
            outdated=(*self.outdated, old.hand),
            struck=self.struck - {hand.number},
            vouched_for=self.vouched_for | {hand.number} if by_official else self.vouched_for,
        )

    def _without_hand(self, number: int) -> "Record":
        """Its number is free again, for any figures."""
        versions = (
            hand for hand in (*self.outdated, *self.agreed, self.hands[-1].hand) if hand.number == number
        )
        return replace(
            self,
            hands=self.hands[: number - 1],
            outdated=tuple(hand for hand in self.outdated if hand.number != number),
            agreed=tuple(hand for hand in self.agreed if hand.number != number),
            removed=(*self.removed, *versions),
            struck=self.struck - {number},
            vouched_for=self.vouched_for - {number},
            bids=None,
        )
