"""Rulings, which only officials see."""

from datetime import datetime
from typing import Any

from pydantic import Field

from core.actor import Actor, Role
from core.events import TeamName
from core.game.game import Game
from core.game.terms import ExtraTime, Forfeit, GameTerms, PaperResult, Penalty
from core.notice import Notice
from core.tournament.rulings import Adjust, Disqualify, Ruling, TeamTerms, Withdraw
from core.tournament.tournament import Tournament
from functions.api.views.games import GameView
from functions.api.views.teams import ScheduledTeam
from functions.api.views.view import View
from functions.services.execution.result import Page, ServiceResult


class ActorView(View):
    role: Role
    name: str | None

    @staticmethod
    def of(actor: Actor) -> "ActorView":
        return ActorView(role=actor.role, name=actor.name)


class RulingView(View):
    id: int
    kind: str
    reason: str | None
    at: datetime
    by: ActorView
    team: TeamName | None
    round: int | None
    table: int | None
    taken_back: bool
    taken_back_by: ActorView | None
    replaced: bool = Field(description="A later paper result has taken its place.")
    side: str | None = None
    hand: int | None = None
    offence: str | None = None
    points: int | None = None
    wins: int | None = None
    books: int | None = None
    to_opponents: bool | None = None
    set: bool | None = None
    opponents_make: bool | None = None
    forfeit: bool | None = None
    disqualify: bool | None = None
    monitor: bool | None = None
    monitor_name: str | None = None
    member: int | None = Field(None, description="The one partner whom a penalty names.")
    ns: int | None = None
    ew: int | None = None
    keep_penalties: bool | None = None
    seconds: int | None = None
    player: str | None = None
    substitute: str | None = None

    @staticmethod
    def of(tournament: Tournament, ruling: Ruling) -> "RulingView":
        return RulingView(
            id=ruling.id,
            kind=ruling.terms.kind,
            reason=ruling.stamp.reason,
            at=ruling.stamp.at,
            by=ActorView.of(ruling.stamp.by),
            team=tournament.ruled_on(ruling),
            round=ruling.round,
            table=ruling.table,
            taken_back=ruling.taken_back is not None,
            taken_back_by=ActorView.of(ruling.taken_back.by) if ruling.taken_back else None,
            replaced=ruling.id in tournament.rulings.replaced,
            **particulars(ruling.terms),
        )


class GameRuling(View):
    ruling: RulingView
    game: GameView
    warnings: tuple[Notice, ...]

    @staticmethod
    def of(result: ServiceResult[tuple[Ruling, Game]]) -> "GameRuling":
        ruling, game = result.value
        return GameRuling(
            ruling=RulingView.of(result.tournament, ruling),
            game=GameView.of(result.about(game)),
            warnings=result.warnings,
        )

    def etag(self) -> str:
        return self.game.etag()


class TeamRuling(View):
    ruling: RulingView
    team: ScheduledTeam
    warnings: tuple[Notice, ...]

    @staticmethod
    def of(result: ServiceResult[Ruling], team: int) -> "TeamRuling":
        return TeamRuling(
            ruling=RulingView.of(result.tournament, result.value),
            team=ScheduledTeam.with_id(result.tournament, team),
            warnings=result.warnings,
        )


class RulingList(View):
    rulings: list[RulingView]
    next: str | None

    @staticmethod
    def of(result: ServiceResult[Page[Ruling]]) -> "RulingList":
        page = result.value
        return RulingList(
            rulings=[RulingView.of(result.tournament, each) for each in page.items], next=page.next
        )


def particulars(terms: TeamTerms | GameTerms) -> dict[str, Any]:
    match terms:
        case Penalty(side, hand, step, offence, monitor_name):
            return {
                "side": side,
                "hand": hand,
                "offence": offence,
                "monitor_name": monitor_name,
                "member": terms.member,
                **dict(step),
            }
        case Forfeit(sides):
            return {"side": "both" if len(sides) == 2 else sides[0]}
        case PaperResult(ns, ew, keep_penalties):
            return {"ns": ns, "ew": ew, "keep_penalties": keep_penalties}
        case ExtraTime(seconds):
            return {"seconds": seconds}
        case Disqualify(player, substitute):
            return {"player": player, "substitute": substitute}
        case Withdraw(substitute):
            return {"substitute": substitute}
        case Adjust(points, wins):
            return {"points": points, "wins": wins}
    return {}
