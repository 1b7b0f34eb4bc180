from datetime import datetime
from typing import Literal

from pydantic import Field

from core.events import TeamName
from core.refusals import InvalidCursor
from core.result import GameStatus
from core.settings.stages import Draw
from core.stages.bracket import Part, Source
from core.stages.knockout import NOBODY, BracketMatch, Knockout
from core.standings.ranking import champion
from core.tournament.tournament import Tournament
from functions.api.views.paging import fitting
from functions.api.views.view import View, named
from functions.services.execution.result import ServiceResult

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
    def of(match: BracketMatch, knockout: Knockout, tournament: Tournament, now: datetime) -> "HeatView":
        number = knockout.plan.first + match.slot.round - 1
        round = tournament.find_round(number)
        game = round.pairing.by_team.get(match.present[0]) if round and match.present else None
        status: GameStatus | NoGame = _without_a_game(match)
        scores: dict[int | None, int] = {}
        if round and game:
            result = (round.results or knockout.live).of(game)
            status = round.status_of(result, now)
            scores = {side.team: side.score for side in (result.ns, result.ew) if round.has_started}
        return HeatView(
            id=match.slot.id,
            part=match.slot.part,
            round=number,
            table=game.table if game else None,
            status=status,
            entrants=[
                EntrantView(
                    source=source, team=_named(tournament, team), empty=team == NOBODY, score=scores.get(team)
                )
                for source, team in zip(match.slot.sources, match.teams, strict=True)
            ],
            winner=_named(tournament, match.winner) if match.is_needed else None,
        )


class BracketView(View):
    stage: int = Field(description="Its place in `stages`, from 1.")
    draw: Draw
    seeds: list[TeamName] = Field(description="Top seed first; empty until the stage is drawn.")
    champion: TeamName | None = Field(description="The team alone in first place, once that is decided.")
    games: list[HeatView]
    next: str | None = Field(description="Set only if the bracket passes 5 MB: `?after=` has the rest.")

    @staticmethod
    def of(result: ServiceResult[Knockout], after: str | None) -> "BracketView":
        knockout, tournament = result.value, result.tournament
        heading = BracketView(
            stage=knockout.plan.number,
            draw=knockout.plan.stage.draw,
            seeds=[named(tournament, team) for team in knockout.seeds or ()],
            champion=_named(tournament, champion(tournament, knockout)),
            games=[],
            next=None,
        )
        matches = _following(after, knockout.matches)
        games = fitting((HeatView.of(match, knockout, tournament, result.now) for match in matches), heading)
        following = games[-1].id if len(games) < len(matches) else None
        return heading.model_copy(update={"games": games, "next": following})


def _following(after: str | None, matches: list[BracketMatch]) -> list[BracketMatch]:
    ids = [match.slot.id for match in matches]
    if after and after not in ids:
        raise InvalidCursor("`after` must be the `next` of an earlier page.")
    return matches[ids.index(after) + 1 :] if after else matches


def _without_a_game(match: BracketMatch) -> NoGame:
    if not match.is_needed:
        return "not_needed"
    return "bye" if NOBODY in match.teams else "undrawn"


def _named(tournament: Tournament, team: int | None) -> TeamName | None:
    return named(tournament, team) if team else None
