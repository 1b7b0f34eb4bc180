"""The kinds of draw, by the name that a stage's `draw` gives them. The API lists them in this order."""

from core.stages.formats.at_random import AtRandom
from core.stages.formats.elimination import DoubleElimination, SingleElimination
from core.stages.formats.manual import Manual
from core.stages.formats.open_play import OpenDraw
from core.stages.formats.progressive import Progressive
from core.stages.formats.rotating import Rotating
from core.stages.formats.round_robin import RoundRobin
from core.stages.formats.swiss import Swiss
from core.stages.stage_format import StageFormat

FORMATS: dict[str, StageFormat] = {
    "random": AtRandom(),
    "round_robin": RoundRobin(),
    "swiss": Swiss(),
    "manual": Manual(),
    "single_elimination": SingleElimination(),
    "double_elimination": DoubleElimination(),
    "open_play": OpenDraw(),
    "rotating": Rotating(),
    "progressive": Progressive(),
}
