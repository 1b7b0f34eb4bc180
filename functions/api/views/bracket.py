from datetime import datetime
from typing import Literal

from pydantic import Field

from core.events import TeamName
from core.refusals import InvalidCursor
from core.result import GameStatus
from core.settings.stages import Draw
from core.stages.bracket import Part, Source
from core.stages.knockout import NOBODY, Heat, Knockout
from core.tournament.tournament import Tournament
from functions.api.views.paging import fitting
from functions.api.views.view import View, named
from functions.services.result import ServiceResult

NoGame = Literal["undrawn", "bye", "not_needed"]


class EntrantView(View):
    source: Source
    team: TeamName | None
    empty: bool = Field(description="No team will come. Otherwise a null `team` is not known yet.")
    score: int | None


class HeatView(View):
    id: str
    part: Part
    round: int
    table: int | None
    status: GameStatus | NoGame
    entrants: list[EntrantView]
    winner: TeamName | None = Field(description="The team that goes through.")

    @staticmethod
    def of(heat: Heat, knockout: Knockout, tournament: Tournament, now: datetime) -> "HeatView":
        number = knockout.stage_plan.first + heat.slot.round - 1
        round = tournament.find_round(number)
        match = round.pairing.by_team.get(heat.present[0]) if round and heat.present else None
        status: GameStatus | NoGame = _without_a_game(heat)
        scores: dict[int | None, int] = {}
        if round and match:
            result = (round.results or knockout.live).of(match)
            status = round.status_of(result, now)
            scores = {side.team: side.score for side in (result.ns, result.ew) if round.has_started}
        return HeatView(
            id=heat.slot.id,
            part=heat.slot.part,
            round=number,
            table=match.table if match else None,
            status=status,
            entrants=[
                EntrantView(
                    source=source, team=_named(tournament, team), empty=team == NOBODY, score=scores.get(team)
                )
                for source, team in zip(heat.slot.sources, heat.teams, strict=True)
            ],
            winner=_named(tournament, heat.winner) if heat.is_needed else None,
        )


class BracketView(View):
    stage: int = Field(description="Its place in `stages`, from 1.")
    draw: Draw
    seeds: list[TeamName] = Field(description="Top seed first; empty until the stage is drawn.")
    champion: TeamName | None
    games: list[HeatView]
    next: str | None = Field(description="Set only if the bracket passes 5 MB: `?after=` has the rest.")

    @staticmethod
    def of(result: ServiceResult[Knockout], after: str | None) -> "BracketView":
        knockout, tournament = result.value, result.tournament
        heading = BracketView(
            stage=knockout.stage_plan.number,
            draw=knockout.stage_plan.stage.draw,
            seeds=[named(tournament, team) for team in knockout.seeds or ()],
            champion=_named(tournament, knockout.champion),
            games=[],
            next=None,
        )
        heats = _following(after, knockout.heats)
        games = fitting((HeatView.of(heat, knockout, tournament, result.now) for heat in heats), heading)
        following = games[-1].id if len(games) < len(heats) else None
        return heading.model_copy(update={"games": games, "next": following})


def _following(after: str | None, heats: list[Heat]) -> list[Heat]:
    ids = [heat.slot.id for heat in heats]
    if after and after not in ids:
        raise InvalidCursor("`after` must be the `next` of an earlier page.")
    return heats[ids.index(after) + 1 :] if after else heats


def _without_a_game(heat: Heat) -> NoGame:
    if not heat.is_needed:
        return "not_needed"
    return "bye" if NOBODY in heat.teams else "undrawn"


def _named(tournament: Tournament, team: int | None) -> TeamName | None:
    return named(tournament, team) if team else None
