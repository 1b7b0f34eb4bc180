"""Rulings, and their taking back, in words."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from core.day_log.entry import DayEntry
from core.day_log.games import game_name
from core.game.terms import ExtraTime, Forfeit, PaperResult, Penalty
from core.phrases import counted, duration, listed, points
from core.settings import PenaltyStep
from core.tournament.rulings import Adjust, BuyBack, Disqualify, Ruling, Tiebreak, Withdraw
from core.tournament.tournament import Tournament


def on_rulings(before: Tournament, after: Tournament) -> Iterator[DayEntry]:
    if after.rulings is not before.rulings:
        for ruling, old in zip_longest(after.rulings.rulings, before.rulings.rulings):
            if old is None:
                yield _given(after, ruling)
            elif old.taken_back is None:
                # As it was, since giving a table to other teams is one way to void its rulings.
                yield from _taken_back(before, ruling)


def with_earlier_rulings(tournament: Tournament, entries: Sequence[DayEntry]) -> list[DayEntry]:
    """Format 1 kept no log of the day, but its rulings can still be told."""
    logged = {(entry.action, entry.ruling) for entry in entries}
    unlogged = (each for each in tournament.rulings.rulings if ("ruled", each.id) not in logged)
    earlier = (
        entry for each in unlogged for entry in (_given(tournament, each), *_taken_back(tournament, each))
    )
    missing = (entry for entry in earlier if (entry.action, entry.ruling) not in logged)
    return [*sorted(missing, key=lambda entry: entry.stamp.at), *entries]


def _given(tournament: Tournament, ruling: Ruling) -> DayEntry:
    return DayEntry(
        ruling.stamp, "ruled", _in_words(tournament, ruling), ruling.round, ruling.table, ruling.id
    )


def _taken_back(tournament: Tournament, ruling: Ruling) -> Iterator[DayEntry]:
    if ruling.taken_back:
        text = f"Taken back: {_in_words(tournament, ruling)}"
        yield DayEntry(ruling.taken_back, "ruling_taken_back", text, ruling.round, ruling.table, ruling.id)


def _in_words(tournament: Tournament, ruling: Ruling) -> str:
    team = whom.name if (whom := tournament.ruled_on(ruling)) else ""
    match ruling.terms:
        case Withdraw() | Disqualify() if ruling.stand_in:
            how = "is disqualified" if ruling.disqualifies else "withdraws"
            return f"{team} {how}, and {ruling.stand_in} stands in for the rest of the game."
        case Withdraw():
            return f"{team} withdraws."
        case Disqualify(player, substitute) if substitute:
            return f"{player} of {team} is disqualified, and {substitute} plays instead."
        case Disqualify(player):
            return f"{team} is disqualified{f', because of {player}' if player else ''}."
        case Adjust() as adjust:
            return f"{team} {listed(_changes(adjust))} in the standings."
        case Tiebreak():
            return tournament.settings.words(
                "{name} is put above the teams that {it_is} level with.", name=team
            )
        case BuyBack():
            return f"{team} buys back."
        case Penalty(step=step, offence=offence):
            said = f"a penalty on {team}{f' for {offence}' if offence else ''} ({listed(_costs(step))})"
        case Forfeit():
            said = (
                f"{team} forfeits"
                if team
                else f"both {'sides' if tournament.settings.is_individual else 'teams'} forfeit"
            )
        case PaperResult(ns=ns, ew=ew, keep_penalties=keeps):
            said = f"the result from paper is {ns} to {ew}{', before any penalties' * keeps}"
        case ExtraTime(seconds):
            said = f"{duration(seconds)} of extra time"
    return f"Round {ruling.round}, {_game_of(tournament, ruling)}: {said}."


def _game_of(tournament: Tournament, ruling: Ruling) -> str:
    round = tournament.round(ruling.round or 0)
    match = round.pairing.by_table.get(ruling.table or 0)
    is_same_game = match and ruling.team in (None, *match.entrants)
    return (
        game_name(tournament, round, match) if match and is_same_game else round.label_of(ruling.table or 0)
    )


def _changes(adjust: Adjust) -> list[str]:
    changes = {noun: by for noun, by in (("point", adjust.points), ("win", adjust.wins)) if by} or {
        "point": 0
    }
    return [f"{'loses' if by < 0 else 'gains'} {counted(abs(by), noun)}" for noun, by in changes.items()]


def _costs(step: PenaltyStep) -> list[str]:
    costs = {
        points(step.points): step.points,
        counted(step.books, "book"): step.books,
        "a set": step.set,
        "the other side makes its bid": step.opponents_make,
        "a forfeit": step.forfeit,
        "disqualification": step.disqualify,
        "a monitor": step.monitor,
    }
    return [words for words, applies in costs.items() if applies] or ["a warning"]
