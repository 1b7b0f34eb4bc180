"""What an organizer should know of a round's pairing."""

from collections import Counter
from collections.abc import Iterator

from core.draw.field import Field
from core.draw.lineup import Pair, pair
from core.notice import Notice
from core.round import Round
from core.tournament.tournament import Tournament


def warnings_from(tournament: Tournament, field: Field, first: int) -> tuple[Notice, ...]:
    """Of the round numbered `first`, and of those after it."""
    met: set[Pair] = set()
    byes: Counter[int] = Counter()
    notices: list[Notice] = []
    for round in tournament.rounds:
        if round.number >= first:
            notices += _rematches(tournament, round, met)
            notices += _early_byes(tournament, field, round, byes)
            notices += _clashes(tournament, field, round)
        met.update(pair(match.ns, match.ew) for match in round.pairing.matches)
        byes.update(round.pairing.byes)
    return tuple(notices)


def _rematches(tournament: Tournament, round: Round, met: set[Pair]) -> Iterator[Notice]:
    if tournament.settings.stages[0].rematches:
        return
    for match in round.pairing.matches:
        if pair(match.ns, match.ew) in met:
            ns, ew = map(tournament.roster.team, (match.ns, match.ew))
            yield Notice("rematch", f"{ns.name} and {ew.name} meet again in round {round.number}.")


def _early_byes(tournament: Tournament, field: Field, round: Round, had: Counter[int]) -> Iterator[Notice]:
    fewest = min((had[team] + (team in round.pairing.byes) for team in field.teams), default=0)
    for team in round.pairing.byes:
        if had[team] > fewest:
            name = tournament.roster.team(team).name
            yield Notice("early_bye", f"{name} has another bye in round {round.number}, ahead of its turn.")


def _clashes(tournament: Tournament, field: Field, round: Round) -> Iterator[Notice]:
    for match in round.pairing.matches:
        ns, ew = map(tournament.roster.team, (match.ns, match.ew))
        if field.share_a_group(ns.id, ew.id):
            yield Notice(
                "same_group", f'{ns.name} and {ew.name}, both of "{ns.group}", meet in round {round.number}.'
            )
        for team in (ns, ew):
            if field.fixed_tables.get(team.id, match.table) != match.table:
                yield Notice(
                    "fixed_table",
                    f"{team.name} is fixed at table {team.fixed_table}, "
                    f"but plays at table {match.table} in round {round.number}.",
                )
