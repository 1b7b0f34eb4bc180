from collections.abc import Sequence

from core.pairing import Pairing
from core.stages.stage_format import DrawRequest, Reach, StageFormat


class Rotating(StageFormat):
    wording = (
        "You play {rounds}, and change partners after each. "
        "You have no partner twice while that can be avoided."
    )
    in_brief = "{rounds} with changing partners"
    reach = Reach.WHOLE_STAGE
    entries = ("individual",)
    avoids_rematches = False

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        from core.draw.individual.rotating import draw_rotating

        return draw_rotating(request.field, len(request.rounds), request.seed)
