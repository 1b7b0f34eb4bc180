from collections.abc import Sequence

from core.pairing import Pairing
from core.stages.stage_format import DrawRequest, Reach, StageFormat


class Swiss(StageFormat):
    wording = "Teams play {rounds} of Swiss, each against a team close to them in the standings."
    in_brief = "{rounds} of Swiss"
    reach = Reach.NEXT_ROUND
    seats_by_rank = True
    takes_pools = True
    counts_walkovers = True

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        from core.draw.at_random import repair_at_random
        from core.draw.swiss import draw_swiss
        from core.draw.tables import at_their_tables

        field, [before] = request.field, request.to_keep
        if before.teams and not field.played:
            # With no standings yet, any pairing is as good as another, so few games need change.
            return repair_at_random(field, [before], request.seed)
        drawn = draw_swiss(field, request.standing(), request.seed, tables_by_lot=request.is_hidden)
        return [at_their_tables(field, drawn, before)]
