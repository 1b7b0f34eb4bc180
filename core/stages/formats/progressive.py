from collections.abc import Sequence

from core.pairing import Pairing
from core.stages.formats.rotating import Rotating
from core.stages.stage_format import DrawRequest, Reach


class Progressive(Rotating):
    """Its first round is drawn as a rotating one is."""

    wording = (
        "You play {rounds}, and change partners after each. Winners move up a table, or stay at table 1. "
        "Losers stay, or go from table 1 to the last table. After a level game, a lot decides who moves."
    )
    in_brief = "{rounds} in which winners move up"
    reach = Reach.NEXT_ROUND
    moves_winners_up = True
    seats_show_winners = True

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        from core.draw.individual.progressive import draw_progressive

        if (before := request.previous) is None:
            return super().pair(request)
        return [draw_progressive(request.field, before.pairing, before.known, request.seed)]
