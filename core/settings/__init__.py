"""What an organizer can set. Every default is the base rule."""

from core.settings.house_rules import PenaltyStep
from core.settings.rules import GivenRules, Rules
from core.settings.settings import Settings
from core.settings.stages import Stage, Stages
from core.settings.standings import StandingsRules

__all__ = ["GivenRules", "PenaltyStep", "Rules", "Settings", "Stage", "Stages", "StandingsRules"]
