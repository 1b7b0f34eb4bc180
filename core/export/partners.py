"""Whether an archive's sides, and what its rulings say of people, fit who enters: teams or individuals."""

from collections.abc import Iterator

from core.export.archive import Archive
from core.export.contradiction import are_distinct, require
from core.game.log import GameLog, Reseated, Ruled
from core.game.terms import Forfeit, Penalty
from core.pairing import Match
from core.tournament.rulings import RulingBook


def audit_partners(archive: Archive) -> None:
    tournament = archive.tournament
    size, is_individual = tournament.settings.per_game, tournament.settings.is_individual
    for round in tournament.rounds:
        for match in round.pairing.matches:
            where = f"the game in round {round.number} at table {match.table}"
            require(len(match.entrants) == size, f"{where} has the wrong number of partners")
    for ruling in tournament.rulings.rulings:
        require(is_individual or not ruling.stand_in, f"ruling {ruling.id} gives a team a stand-in")
    for game in archive.games:
        for ruled in _since_last_seating(game.log):
            is_sound = _fits(ruled, game.log.match, tournament.rulings)
            require(is_sound, f"ruling {ruled.ruling} names the wrong partners for its game")


def _since_last_seating(log: GameLog) -> Iterator[Ruled]:
    for entry in reversed(log.entries):
        if isinstance(entry.action, Reseated):
            return
        if isinstance(entry.action, Ruled):
            yield entry.action


def _fits(ruled: Ruled, match: Match, book: RulingBook) -> bool:
    match ruled.terms:
        case Penalty(side, offenders=offenders):
            partners = match.members(side) if match.ns_partner else ()
            return (
                are_distinct(offenders)
                and set(offenders) <= set(partners)
                and bool(offenders) == bool(partners)
            )
        case Forfeit([side, *_], excused=int(excused)):
            leavers = [
                each.team for each in book.rulings[ruled.ruling - 1 : ruled.ruling] if each.takes_team_out
            ]
            return excused in match.members(side) and leavers == [match.partner_of(excused)]
    return True
