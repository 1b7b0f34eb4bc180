"""What stands in for a game's log that can no longer be read: all that the tournament knows of that game."""

from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.game.log import NUMBERS_A_LOG, Entry, GameLog, RecordLost, Reseated, Ruled
from core.game.terms import GameTerms
from core.pairing import Match
from core.tournament.tournament import Tournament


def stand_in_log(tournament: Tournament, number: int, table: int, writes: int, now: datetime) -> GameLog:
    """`writes` is how often the lost log was stored, which puts this one's version above any that it had."""
    round, book = tournament.round(number), tournament.rulings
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
        ns, ew, *_ = *tournament.roster.by_id, *(team.id for team in tournament.roster.deleted)
        match = Match(table, ns, ew)
        entries.append(Entry(found, Reseated(None)))
    return GameLog(match, writes * NUMBERS_A_LOG + len(entries), tuple(entries))
