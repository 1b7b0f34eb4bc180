from core.stages.stage_format import Reach, StageFormat


class Manual(StageFormat):
    wording = "Teams play {rounds}, paired by the organizer."
    reach = Reach.NOTHING
    entries = ("team", "individual")
    takes_rematches = True
    avoids_rematches = False
    counts_undrawn_games = False
