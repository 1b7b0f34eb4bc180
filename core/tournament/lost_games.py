"""What stands in for a game's log that can no longer be read: all that the tournament knows of that game."""

from dataclasses import replace
from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.game.log import NUMBERS_A_LOG, Entry, GameLog, RecordLost, Reseated, Ruled
from core.game.terms import GameTerms
from core.round import Round
from core.tournament.rulings import RulingBook


def stand_in_log(round: Round, table: int, book: RulingBook, writes: int, now: datetime) -> GameLog:
    """`writes` is how often the lost log was stored, which puts this one's version above any that it had."""
    entries = [
        Entry(ruling.stamp, Ruled(ruling.id, ruling.terms))
        for ruling in book.rulings
        if (ruling.round, ruling.table) == (round.number, table)
        and isinstance(ruling.terms, GameTerms)
        and not ruling.taken_back
    ]
    found = Stamp(Actor(Role.CLOCK), now)
    result = round.known.by_table.get(table)
    is_settled = result and result.outcome and (round.close or result.freed)
    entries.append(Entry(found, RecordLost(len(book.rulings), result if is_settled else None)))
    match = round.pairing.by_table.get(table)
    if match is None:
        # Nothing counts at a table that has lost its game, not even who sat there.
        match = replace(round.pairing.matches[0], table=table)
        entries.append(Entry(found, Reseated(None)))
    return GameLog(match, writes * NUMBERS_A_LOG + len(entries), tuple(entries))
