from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field

from core.events import TeamName
from core.refusals import InvalidCursor
from core.result import GameStatus, Result
from core.settings.stages import Draw
from core.stages.bracket import Part, Source
from core.stages.bracket_match import BracketMatch
from core.stages.knockout import Knockout
from core.stages.match_score import NOBODY, Leg, winner_of
from core.standings.ranking import champion
from core.tournament.tournament import Tournament
from functions.api.views.paging import fitting
from functions.api.views.places import at_table_of
from functions.api.views.view import View, named
from functions.services.execution.result import ServiceResult

NoGame = Literal["undrawn", "bye", "not_needed"]


class EntrantView(View):
    source: Source
    team: TeamName | None
    empty: bool = Field(description="No team will come. Otherwise a null `team` is not known yet.")
    score: int | None
    wins: int = Field(description="Games won in this match.")
    total: int = Field(description="Its scores in this match's finished games.")


class LegView(View):
    """One game of a match."""

    round: int
    table: int
    at_table: int | None = Field(description="Where it is played. null while it waits to be called.")
    status: GameStatus
    scores: list[int] | None = Field(description="In the order of the entrants. null until it starts.")
    winner: TeamName | None

    @staticmethod
    def of(leg: Leg, match: BracketMatch, tournament: Tournament, now: datetime) -> "LegView":
        status = leg.round.status_of(leg.result, now)
        return LegView(
            round=leg.round.number,
            table=leg.result.table,
            at_table=at_table_of(tournament, leg.round, leg.result),
            status=status,
            scores=None if status is GameStatus.WAITING else [leg.score_of(team) for team in match.teams],
            winner=_named(tournament, winner_of(leg.result)),
        )


class HeatView(View):
    """A match. Its `round`, `table`, `status` and scores are those of the latest leg that is drawn."""

    id: str
    part: Part
    name: str
    best_of: int
    bracket_round: int = Field(description="From 1, with all the games of a match in one round.")
    round: int
    table: int | None
    status: GameStatus | NoGame
    entrants: list[EntrantView]
    legs: list[LegView]
    winner: TeamName | None = Field(description="The team that goes through.")

    @staticmethod
    def of(match: BracketMatch, knockout: Knockout, tournament: Tournament, now: datetime) -> "HeatView":
        slot, score = match.slot, match.score
        legs = [LegView.of(leg, match, tournament, now) for leg in _legs(match, knockout, tournament)]
        latest = legs[-1] if legs else None
        scores: Sequence[int | None] = (latest and latest.scores) or (None, None)
        return HeatView(
            id=slot.id,
            part=slot.part,
            name=slot.name,
            best_of=slot.best_of,
            bracket_round=slot.round,
            round=latest.round if latest else knockout.number_of(slot.round),
            table=latest.table if latest else None,
            status=latest.status if latest else _without_a_game(match),
            entrants=[
                EntrantView(
                    source=source,
                    team=_named(tournament, team),
                    empty=team == NOBODY,
                    score=points,
                    wins=score.wins(team) if score else 0,
                    total=score.total(team) if score else 0,
                )
                for source, team, points in zip(slot.sources, match.teams, scores, strict=True)
            ],
            legs=legs,
            winner=_named(tournament, match.winner) if match.is_needed else None,
        )


class BuyBackDeadline(View):
    team: TeamName
    until: datetime


class BracketView(View):
    stage: int = Field(description="Its place in `stages`, from 1.")
    draw: Draw
    seeds: list[TeamName] = Field(description="Top seed first; empty until the stage is drawn.")
    champion: TeamName | None = Field(description="The team alone in first place, once that is decided.")
    may_buy_back: list[TeamName] = Field(description="The beaten teams that can still be given the ruling.")
    buy_back_deadlines: list[BuyBackDeadline] = Field(
        description="With `tables`: when each of those is out. A team's time starts when its table is freed."
    )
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
            may_buy_back=[named(tournament, team) for team in knockout.may_buy_back],
            buy_back_deadlines=[
                BuyBackDeadline(team=named(tournament, offer.team), until=offer.until)
                for offer in (knockout.started[0].buy_backs if knockout.started else ())
                if offer.team in knockout.may_buy_back
            ],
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


def _legs(match: BracketMatch, knockout: Knockout, tournament: Tournament) -> Iterator[Leg]:
    """All that are drawn, whether or not they count."""
    for round in tournament.rounds[knockout.plan.first - 1 :] if match.score else ():
        game = round.pairing.by_team.get(match.present[0])
        if game and knockout.plan.bracket_round(round) == match.slot.round:
            yield Leg(
                round,
                round.latest(knockout.live).of(game) if round.has_started else Result.unplayed(game),
            )


def _without_a_game(match: BracketMatch) -> NoGame:
    if not match.is_needed:
        return "not_needed"
    return "bye" if NOBODY in match.teams else "undrawn"


def _named(tournament: Tournament, team: int | None) -> TeamName | None:
    return named(tournament, team) if team else None
