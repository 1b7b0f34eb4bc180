from operator import truediv
from typing import Any

from pydantic import Field

from core.events import TeamName
from core.standings.averages import Ratio
from core.standings.card import Verdict
from core.standings.ranking import Place, Standings
from core.tournament.tournament import TeamStatus
from functions.api.views.view import View, named


class PlaceView(View):
    rank: int | None
    team: TeamName
    pool: str | None
    pool_rank: int | None = Field(description="Within its pool. Games in later stages do not change it.")
    status: TeamStatus
    out: bool = Field(description="Knocked out, below a cut that has started, withdrawn or disqualified.")
    points: int = Field(description="From final games, byes and `adjustment`.")
    adjustment: int = Field(description="From `adjust` rulings, and penalties that name one partner.")
    live_score: int | None = Field(description="In its unfinished game.")
    wins: int = Field(description="A team's byes, and `adjusted_wins`, included.")
    adjusted_wins: int
    losses: int
    ties: int
    byes: int = Field(description="A team's byes, or a person's sit-outs.")
    sit_outs: int = Field(description="A person's, none of which is a win. 0 for a team.")
    points_per_game: float | None = Field(description="Without byes and walkovers, as are the next three.")
    win_rate: float | None = Field(description="1 is every game won. A tie counts half.")
    opponent_win_rate: float | None
    points_against_per_game: float | None
    decided_by: str | None = Field(description="The ranking key that puts the team above the next.")
    round_points: list[int | None]

    @staticmethod
    def of(standings: Standings, place: Place, rounds: range) -> "PlaceView":
        tournament, card = standings.tournament, place.team.card
        averages = place.team.averages
        in_pool = standings.in_pools.get(card.team)
        return PlaceView(
            rank=place.rank,
            team=named(tournament, card.team),
            pool=in_pool.pool if in_pool else None,
            pool_rank=in_pool.rank if in_pool else None,
            status=tournament.status_of(card.team),
            out=standings.is_out(card.team),
            points=place.team.points,
            adjustment=card.adjustment,
            live_score=card.live_score,
            wins=card.wins,
            adjusted_wins=card.adjusted_wins,
            losses=card.count(Verdict.LOSS),
            ties=card.count(Verdict.TIE),
            byes=len(card.byes + card.sit_outs),
            sit_outs=len(card.sit_outs),
            points_per_game=_number(averages.points_per_game),
            win_rate=_number(averages.win_rate),
            opponent_win_rate=_number(averages.opponent_win_rate),
            points_against_per_game=_number(averages.points_against_per_game),
            decided_by=place.decided_by,
            round_points=[place.team.by_round.get(round) for round in rounds],
        )


def _number(ratio: Ratio | None) -> float | None:
    return truediv(*ratio) if ratio else None


class StandingsView(View):
    final: bool
    hidden_from_round: int | None = Field(
        description="Set if results are hidden from this caller: these are as after the round before it."
    )
    winners: list[TeamName]
    standings: list[PlaceView]

    @staticmethod
    def of(standings: Standings) -> "StandingsView":
        tournament = standings.tournament
        rounds = range(1, tournament.length + 1)
        return StandingsView(
            final=tournament.finished,
            hidden_from_round=standings.hidden_from,
            winners=[named(tournament, team) for team in standings.winners],
            standings=[PlaceView.of(standings, place, rounds) for place in standings.places],
        )


class EventView(View):
    """A CloudEvent, as it was stored. `openapi/events.py` describes each type's `data`."""

    specversion: str
    id: str
    source: str
    type: str
    time: str
    data: dict[str, Any]


class FeedView(View):
    events: list[EventView]
    cursor: str = Field(description="Pass it as `after` next time.")
    more: bool = Field(description="Fetch again now.")
