from core.notice import Notice
from core.tournament.roster import Team
from functions.api.views.teams import TeamList, TeamView
from functions.desk.answer import Answer


class EnteredTeams(TeamList):
    warnings: tuple[Notice, ...]

    @staticmethod
    def of(answer: Answer[list[Team]]) -> "EnteredTeams":
        teams = [TeamView.of(answer.tournament, team) for team in answer.value]
        return EnteredTeams(teams=teams, warnings=answer.warnings)
