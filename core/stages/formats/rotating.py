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
        from core.draw.individual.rotating import draw_rotating, mend_rotating
        from core.draw.individual.whist import is_whole_schedule

        field, planned = request.field, list(request.rounds.values())
        if len(planned) == request.stage.rounds and is_whole_schedule(len(field.teams), len(planned)):
            # Everyone meets everyone equally, so it does not matter who met in earlier stages.
            field = field.with_games_forgotten()
        if request.is_afresh or not any(pairing.teams for pairing in planned):
            return draw_rotating(field, len(planned), request.seed, instead_of=planned)
        return mend_rotating(field, planned, request.seed)
