"""What replaces a game's log that can no longer be read: all that the tournament knows of that game."""

from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.game.log import NUMBERS_A_LOG, Entry, GameLog, RecordLost, Reseated, Ruled
from core.game.terms import GameTerms
from core.pairing import Match
from core.tournament.tournament import Tournament


def rebuilt_log(tournament: Tournament, number: int, table: int, writes: int, now: datetime) -> GameLog:
    """`writes` is how often the lost log was stored, which puts this one's version above any that it had."""
    round, book = tournament.round(number), tournament.rulings
    match, found, entries = round.pairing.by_table.get(table), Stamp(Actor(Role.CLOCK), now), []
    for ruling in book.rulings:
        is_here = (ruling.round, ruling.table) == (round.number, table)
        if is_here and isinstance(ruling.terms, GameTerms) and not ruling.taken_back:
            entries.append(Entry(ruling.stamp, Ruled(ruling.id, ruling.terms)))
            # A penalty that disqualifies stays in the book when its seat is given away, but not in the game.
            if match and ruling.takes_team_out and ruling.team not in match.entrants:
                entries.append(Entry(ruling.stamp, Reseated(match)))
    result = round.known.by_table.get(table)
    is_settled = result and result.outcome and (round.close or result.freed)
    entries.append(Entry(found, RecordLost(len(book.rulings), result if is_settled else None)))
    if match is None:
        # Nothing counts at a table that has lost its game, not even who sat there.
        ns, ew, *_ = *tournament.roster.by_id, *(team.id for team in tournament.roster.deleted)
        match = Match(table, ns, ew)
        entries.append(Entry(found, Reseated(None)))
    return GameLog(match, writes * NUMBERS_A_LOG + len(entries), tuple(entries))
