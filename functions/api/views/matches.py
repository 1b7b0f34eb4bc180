from typing import Literal

from pydantic import Field

from core.game.game import Game
from core.tournament.tournament import Tournament
from functions.api.views.view import View


class MatchFigures(View):
    ns: int
    ew: int


class MatchView(View):
    """The knockout match that a game belongs to. `wins` and `totals` count its earlier games only."""

    name: str
    best_of: int
    by: Literal["games", "total"]
    game: int = Field(description="This game's number in the match.")
    wins: MatchFigures
    totals: MatchFigures

    @staticmethod
    def of(tournament: Tournament, game: Game) -> "MatchView | None":
        round, ns, ew = game.round, game.log.match.ns, game.log.match.ew
        knockout = tournament.knockout() if tournament.is_knockout(round.number) else None
        match = knockout.match_of(game.log.match, round) if knockout else None
        if not (knockout and match and match.score):
            return None
        score = match.score.before(round.number)
        earlier = (each for each in knockout.rounds_of(match.slot.round) if each.number < round.number)
        return MatchView(
            name=match.slot.name,
            best_of=match.slot.best_of,
            by=knockout.plan.stage.match_by,
            game=1 + sum(ns in each.pairing.by_team for each in earlier),
            wins=MatchFigures(ns=score.wins(ns), ew=score.wins(ew)),
            totals=MatchFigures(ns=score.total(ns), ew=score.total(ew)),
        )
