from collections.abc import Sequence

from core.pairing import Pairing
from core.stages.stage_format import DrawRequest, Reach, StageFormat


class Manual(StageFormat):
    wording = "Teams play {rounds}, paired by the organizer."
    reach = Reach.NOTHING
    takes_rematches = True
    avoids_rematches = False
    counts_undrawn_games = False

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        return []
