"""Referees a hand from its cards: who took each trick, and whether every card was legal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.cards import STANDARD_DECK, Card, Deck, Suit, card_name
from core.refusals import IllegalPlay, InvalidHand
from core.seats import Seat


@dataclass(frozen=True)
class Turn:
    """What a player sees on the table when it is their turn."""

    seat: Seat
    deck: Deck = STANDARD_DECK
    trick: tuple[Card, ...] = ()
    winners: tuple[Seat, ...] = ()
    spades_broken: bool = False

    @classmethod
    def opening(cls, dealer: Seat, deck: Deck = STANDARD_DECK, *, spades_broken: bool = False) -> "Turn":
        return cls(dealer.left, deck, spades_broken=spades_broken)

    def legal_cards(self, held: Sequence[Card]) -> list[Card]:
        """Follow suit if you can; lead no spade until one has been played, unless you have nothing else."""
        if self.trick:
            led = self.deck.suit(self.trick[0])
            allowed = [card for card in held if self.deck.suit(card) is led]
        else:
            allowed = [card for card in held if self.spades_broken or self.deck.suit(card) is not Suit.SPADES]
        return allowed or list(held)

    def winning(self) -> tuple[Seat, Card]:
        """Who is winning the trick on the table, and with what."""
        seats = _clockwise_from(self.seat)[-len(self.trick) :]
        best = seats[0], self.trick[0]
        for seat, card in zip(seats, self.trick, strict=True):
            if self.deck.beats(card, best[1]):
                best = seat, card
        return best

    def after(self, card: Card) -> "Turn":
        broken = self.spades_broken or self.deck.suit(card) is Suit.SPADES
        played = Turn(self.seat.left, self.deck, (*self.trick, card), self.winners, broken)
        if len(played.trick) < len(Seat):
            return played
        winner, _ = played.winning()
        return Turn(winner, self.deck, (), (*self.winners, winner), broken)


def referee(
    plays: Sequence[str], dealer: Seat, deck: Deck = STANDARD_DECK, *, spades_any_time: bool = False
) -> tuple[Seat, ...]:
    """The winner of each trick. Refuses anything but the whole deck, played legally."""
    _require_whole_deck(plays, deck)
    turns = [Turn.opening(dealer, deck, spades_broken=spades_any_time)]
    held: dict[Seat, list[Card]] = {seat: [] for seat in Seat}
    for card in plays:
        held[turns[-1].seat].append(card)
        turns.append(turns[-1].after(card))

    # Only now is it known who was dealt what, and so what else each player could have played.
    for turn, card in zip(turns, plays, strict=False):
        legal = turn.legal_cards(held[turn.seat])
        if card not in legal:
            raise _illegal_play(turn, card, instead=legal[0])
        held[turn.seat].remove(card)
    return turns[-1].winners


def _require_whole_deck(plays: Sequence[str], deck: Deck) -> None:
    if len(plays) != len(deck.cards):
        raise InvalidHand(f"A hand has {len(deck.cards)} cards; this one has {len(plays)}.")
    for number, card in enumerate(plays, start=1):
        if card not in deck:
            raise InvalidHand(
                f'Card {number}, "{card[:12]}", is not in the deck. '
                'Write the suit and then the rank, as in "SA", "HT" or "C2".'
            )
    if repeated := [card for card, times in Counter(plays).items() if times > 1]:
        missing = [card for card in deck.cards if card not in plays]
        raise InvalidHand(
            f"Each card is played once. Repeated: {_listed(repeated)}. Missing: {_listed(missing)}."
        )


def _illegal_play(turn: Turn, card: Card, instead: Card) -> IllegalPlay:
    trick = len(turn.winners) + 1
    if turn.trick:
        fault = f"played the {card_name(card)} when {turn.deck.suit(turn.trick[0]).label} were led"
        rule = "A player who can follow suit must."
    else:
        fault = f"led the {card_name(card)} before any spade had been played"
        rule = "Until then, only a player with nothing else may lead a spade."
    detail = f"In trick {trick}, {turn.seat} {fault}, but still held the {card_name(instead)}. {rule}"
    return IllegalPlay(detail, trick=trick, seat=turn.seat, card=card)


def _clockwise_from(seat: Seat) -> tuple[Seat, ...]:
    return seat, seat.left, seat.left.left, seat.left.left.left


def _listed(cards: Iterable[Card]) -> str:
    return ", ".join(f"the {card_name(card)}" for card in cards)
