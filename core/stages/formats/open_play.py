from datetime import timedelta

from core.stages.stage_format import Reach, StageFormat

REMATCH_WAIT = timedelta(minutes=5)


class OpenPlay(StageFormat):
    """Nothing is drawn ahead: two free teams are paired whenever a table is free."""

    wording = "It is open play: whenever a table is free, the team that has waited longest plays there."
    in_brief = "open play"
    reach = Reach.NEXT_ROUND
    takes_rounds = False
    is_open_ended = True

    def length(self, teams: int) -> int:
        return 1
