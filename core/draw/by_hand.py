"""Fitting a round that was paired by hand to a field that has changed since."""

from core.draw.field import Field
from core.draw.lots import Lots
from core.draw.redraw.costs import GameCost
from core.draw.redraw.repair_round import repair_round
from core.draw.tables import at_their_tables
from core.pairing import Match, Pairing


def keep_by_hand(field: Field, before: Pairing, seed: str) -> Pairing:
    """Games whose teams both still play stay, faults and all. Teams with no place are paired together."""
    lots, playing = Lots(f"{seed}:{len(field.played)}"), set(field.teams)
    kept = [match for match in before.matches if match.ns in playing and match.ew in playing]
    byes = [team for team in before.byes if team in playing]
    waiting = sorted(playing.difference(byes, *((match.ns, match.ew) for match in kept)))
    if len(waiting) % 2 and byes:
        waiting.append(byes.pop())
    elif len(waiting) % 2:
        byes.append(bye := _next_for_a_bye(field, waiting, lots))
        if broken := next((match for match in kept if bye in (match.ns, match.ew)), None):
            kept.remove(broken)
            waiting += [broken.ns, broken.ew]
        waiting.remove(bye)
    games = repair_round((), waiting, GameCost(field, field.meetings()), lots)
    new = (Match(0, *lots.shuffled(game)) for game in games)
    return at_their_tables(field, Pairing((*kept, *new), tuple(byes)), before)


def _next_for_a_bye(field: Field, waiting: list[int], lots: Lots) -> int:
    """A team that is waiting, unless each would have a second bye early: only that breaks up a game."""
    had, is_waiting = field.byes(), set(waiting).__contains__
    return min(
        lots.shuffled(field.teams), key=lambda team: (had[team], not is_waiting(team), team in field.late)
    )
