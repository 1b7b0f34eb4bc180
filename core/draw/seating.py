"""From who meets whom to tables and sides."""

from collections import defaultdict
from collections.abc import Sequence

from core.draw.lineup import Lineup
from core.draw.lots import Lots
from core.pairing import Match, Pairing


def seat(lineups: Sequence[Lineup], lots: Lots) -> tuple[Pairing, ...]:
    sides = _share_sides(lineups, lots)
    return tuple(
        Pairing(_at_tables(opponents, lots), () if lineup.bye is None else (lineup.bye,))
        for lineup, opponents in zip(lineups, sides, strict=True)
    )


def _at_tables(opponents: dict[int, int], lots: Lots) -> tuple[Match, ...]:
    return tuple(Match(table, ns, opponents[ns]) for table, ns in enumerate(lots.shuffled(opponents), 1))


def _share_sides(lineups: Sequence[Lineup], lots: Lots) -> list[dict[int, int]]:
    """For each round, every north-south team's opponent. Each team has both sides equally, to within a game.

    A walk from opponent to opponent comes to a team on one side and leaves it on the other, so only its
    ends are uneven. Walks start from teams with an odd number of games left; all later ones are loops.
    """
    unseated: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for index, lineup in enumerate(lineups):
        for one, other in lineup.games:
            unseated[one][index], unseated[other][index] = other, one
    sides: list[dict[int, int]] = [{} for _ in lineups]

    def walk_from(team: int) -> None:
        leaves_as_ns = lots.toss()
        while unseated[team]:
            index, opponent = unseated[team].popitem()
            del unseated[opponent][index]
            ns, ew = (team, opponent) if leaves_as_ns else (opponent, team)
            sides[index][ns] = ew
            team = opponent

    for team, games in unseated.items():
        if len(games) % 2:
            walk_from(team)
    for team, games in unseated.items():
        if games:
            walk_from(team)
    return sides
