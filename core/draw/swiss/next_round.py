"""A whole Swiss round: the bye, the games, and their tables and sides."""

from collections import Counter
from collections.abc import Sequence

from core.draw.field import Field
from core.draw.lineup import Pair
from core.draw.lots import Lots
from core.draw.swiss.adjacent import pair_adjacent
from core.draw.swiss.weighted import WeightedPairer
from core.draw.tables import at_their_tables
from core.pairing import Match, Pairing


def draw_swiss(
    field: Field, standing: Sequence[tuple[int, int]], seed: str, *, tables_by_lot: bool = False
) -> Pairing:
    """The next round. `standing` has each entrant's id and the score to keep close, best first."""
    scores = dict(standing)
    if len(standing) != len(field.teams) or scores.keys() != set(field.teams):
        raise ValueError("The standing must list each team in the field once, and no other.")
    lots = Lots(f"{seed}:{len(field.played)}")
    ranked = list(scores)
    if not any(pairing.matches for pairing in field.played):
        ranked = sorted(lots.shuffled(field.teams), key=scores.__getitem__, reverse=True)
    due = _in_line_for_the_bye(field, ranked)
    pairer = WeightedPairer(field, scores, lots)
    games, byes = pair_adjacent([team for team in ranked if team not in due[:1]], pairer), tuple(due[:1])
    if len(due) > 1 and any(map(pairer.is_rematch, games)):
        games, byes = pairer.games_and_bye(ranked, due)
    if tables_by_lot:
        # From the ids alone: the seed is public, so a shuffle of the standings could be undone.
        lots = Lots(f"{seed}:{len(field.played)}:tables")
        ranked = lots.shuffled(sorted(min(game) for game in games))
    pairing = Pairing(_seated(field, games, ranked, lots), byes)
    return at_their_tables(field, pairing, Pairing()) if field.fixed_tables else pairing


def _in_line_for_the_bye(field: Field, ranked: list[int]) -> list[int]:
    """The teams that have had the fewest byes: from the lowest up, and late teams last."""
    if len(ranked) % 2 == 0:
        return []
    had = field.byes()
    fewest = min(had.get(team, 0) for team in ranked)
    return sorted(
        (team for team in reversed(ranked) if had.get(team, 0) == fewest), key=field.late.__contains__
    )


def _seated(field: Field, games: list[Pair], order: list[int], lots: Lots) -> tuple[Match, ...]:
    """Tables follow the teams' `order`. North-south goes to the team that has sat there less."""
    opponents = dict(games) | {other: one for one, other in games}
    sat_ns = Counter([match.ns for pairing in field.played for match in pairing.matches])
    matches: list[Match] = []
    for team in order:
        if team in opponents:
            other = opponents[team]
            del opponents[other]
            more_often = sat_ns.get(team, 0) - sat_ns.get(other, 0)
            gives_way = more_often > 0 if more_often else lots.toss()
            table = len(matches) + 1
            matches.append(Match(table, other, team) if gives_way else Match(table, team, other))
    return tuple(matches)
