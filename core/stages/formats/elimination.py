from collections.abc import Sequence

from core.pairing import Pairing
from core.stages.bracket import Slot, double_elimination, halvings, single_elimination
from core.stages.stage_format import DrawRequest, Reach, StageFormat


class Elimination(StageFormat):
    """What all knockouts share: the bracket decides who meets."""

    reach = Reach.NEXT_ROUND
    takes_rounds = False
    avoids_rematches = False
    starts_over = True
    is_knockout = True

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        from core.draw.tables import at_their_tables

        [before], knockout = request.to_keep, request.knockout
        pairing = knockout.pairing(len(knockout.started) + 1) if knockout else None
        return [at_their_tables(request.field, pairing, before)] if pairing else []


class SingleElimination(Elimination):
    wording = "It is a knockout: lose once and you are out."

    def length(self, teams: int) -> int:
        return halvings(teams)

    def games(self, teams: int, rounds: int) -> int:
        return max(teams - 1, 0)

    def bracket(self, teams: int) -> list[Slot]:
        return single_elimination(teams)


class DoubleElimination(Elimination):
    wording = (
        "It is a double elimination: lose twice and you are out. "
        "If the unbeaten team loses the final, there is a second final."
    )

    def length(self, teams: int) -> int:
        return 2 * halvings(teams) + 1

    def games(self, teams: int, rounds: int) -> int:
        return max(2 * teams - 1, 0)

    def bracket(self, teams: int) -> list[Slot]:
        return double_elimination(teams)
