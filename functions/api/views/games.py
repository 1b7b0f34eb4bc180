from datetime import datetime
from operator import not_
from typing import Any

from pydantic import Field

from core.events import TeamName
from core.game.game import Game
from core.game.record import Record
from core.game.sheet import Sheet, add_up
from core.notice import Notice
from core.result import EndedBy, GameStatus
from core.seats import Seat, Side
from core.settings import Settings
from core.tournament.tournament import Tournament
from functions.api.replies import digest
from functions.api.views.advice import AdviceView
from functions.api.views.hands import HandView, PostedHandView
from functions.api.views.matches import MatchView
from functions.api.views.places import GamePlace, place_fields
from functions.api.views.view import HIDDEN, MEMBERS, View
from functions.services.execution.result import ServiceResult


class PartnerView(View):
    id: int
    name: str
    substitute: str | None = Field(
        exclude_if=not_, description="Only if they have left: the stand-in who took over this game."
    )


class SideView(View):
    team: TeamName | None
    members: list[PartnerView] | None = Field(description=MEMBERS)
    score: int | None = Field(description="null if the game is hidden, as are the next four.")
    bags: int | None
    sets: int | None
    penalty_points: int | None
    bonus: int | None

    @staticmethod
    def seated(tournament: Tournament, game: Game, side: Side) -> "SideView":
        roster, ids, round = tournament.roster, game.result[side].members, game.round.number
        members = [
            PartnerView(id=each.id, name=each.name, substitute=tournament.rulings.stand_in(each.id, round))
            for each in roster.partners(ids) or ()
        ]
        return SideView.of(game.sheet, side, tournament.settings, roster.side(ids), members or None)

    @staticmethod
    def of(
        sheet: Sheet,
        side: Side,
        settings: Settings,
        team: TeamName | None = None,
        members: list[PartnerView] | None = None,
    ) -> "SideView":
        tally, has_won = sheet.tallies[side], sheet.outcome is not None and sheet.outcome.winner is side
        return SideView(
            team=team,
            members=members,
            score=tally.score,
            bags=tally.bags,
            sets=tally.sets,
            penalty_points=tally.penalty_points,
            bonus=settings.standings.bonus(has_won),
        )

    def without_result(self) -> "SideView":
        return self.model_copy(update=dict.fromkeys(("score", "bags", "sets", "penalty_points", "bonus")))


class SheetView(View):
    """A game with no teams or clock."""

    status: GameStatus
    ended_by: EndedBy | None
    winner: Side | None
    next_hand: int
    next_dealer: Seat | None
    ns: SideView
    ew: SideView
    hands: list[HandView]

    @staticmethod
    def scored(record: Record, settings: Settings) -> "SheetView":
        sheet = add_up(record, settings.rules)
        return SheetView(
            status=GameStatus.FINAL if sheet.outcome else GameStatus.PLAYING,
            ns=SideView.of(sheet, Side.NS, settings),
            ew=SideView.of(sheet, Side.EW, settings),
            **_sheet_fields(record, sheet),
        )


class GameView(GamePlace, SheetView):
    round: int
    table: int
    version: int
    hidden: bool = Field(description=HIDDEN)
    monitor: bool
    called_at: datetime | None = Field(
        description="When the table called the director, until that is cleared."
    )
    confirmed: list[Side] = Field(description="The sides that have confirmed the final score.")
    from_table: bool = Field(description="Its scores are those that its table sent from paper.")
    ends_at: datetime | None
    current_hand: PostedHandView | None
    held: list[PostedHandView]
    advice: AdviceView
    match: MatchView | None = Field(description="null outside a knockout.")
    warnings: tuple[Notice, ...]

    @staticmethod
    def of(result: ServiceResult[Game]) -> "GameView":
        game, tournament = result.value, result.tournament
        ns, ew = (SideView.seated(tournament, game, side) for side in Side)
        view = GameView(
            round=game.round.number,
            table=game.table,
            version=game.log.version,
            hidden=False,
            status=game.status(result.now),
            monitor=game.result.monitor,
            called_at=game.record.called_at,
            confirmed=[side for side in Side if side in game.record.confirmed],
            from_table=game.result.from_table,
            ends_at=game.deadline,
            current_hand=PostedHandView.of(game.record.bids)
            if game.record.bids and not game.is_final
            else None,
            held=[PostedHandView.of(hand) for hand in game.record.held],
            advice=AdviceView.of(game, tournament.settings, result.now),
            match=MatchView.of(tournament, game),
            ns=ns,
            ew=ew,
            warnings=result.warnings,
            **place_fields(tournament, game.round, game.result),
            **_sheet_fields(game.record, game.sheet),
        )
        return view.without_result() if result.visibility.hides_game(view.round, view.at_table) else view

    def without_result(self) -> "GameView":
        unknown = dict.fromkeys(("ended_by", "winner", "current_hand"))
        parts = {name: getattr(self, name).without_result() for name in ("ns", "ew", "advice")}
        return self.model_copy(update={"hidden": True, "hands": [], "held": [], **unknown, **parts})

    def etag(self) -> str:
        """The version, then a digest of what can change without a write: the clock, match and teams."""
        unwritten = self.model_dump_json(
            include={
                "status",
                "ended_by",
                "starts_at",
                "ends_at",
                "paused_seconds_left",
                "advice",
                "match",
                "ns",
                "ew",
            }
        )
        return f'"{self.version}-{digest(unwritten)}"'


def _sheet_fields(record: Record, sheet: Sheet) -> dict[str, Any]:
    return {
        "ended_by": sheet.outcome.ended_by if sheet.outcome else None,
        "winner": sheet.outcome.winner if sheet.outcome else None,
        "next_hand": record.next_hand,
        "next_dealer": record.turn_to_deal(record.next_hand),
        "hands": [HandView.on(line, record) for line in sheet.lines],
    }
