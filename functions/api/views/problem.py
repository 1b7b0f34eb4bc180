from pydantic import Field

from core.events import TeamName
from core.seats import Seat
from functions.api.views.games import GameView
from functions.api.views.view import View


class FieldFault(View):
    field: str
    message: str


class Problem(View):
    """A refusal, as RFC 9457 has it."""

    type: str
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="What to do about it, for people.")
    request_id: str = Field(description="What to look for in the logs.")
    errors: list[FieldFault] | None = None
    game: GameView | None = Field(None, description="With `hand_conflict`.")
    held: bool | None = Field(None, description="True if a late hand is kept for the organizer.")
    place: int | None = Field(None, description="In `held`, from 1, of a hand that could not be accepted.")
    most_rounds: int | None = Field(None, description="With `too_few_teams`: the most with no rematch.")
    may_allow_rematches: bool | None = None
    tables: list[int] | None = Field(None, description="With `games_unfinished`.")
    above: list[TeamName] | None = Field(None, description="With `tie_at_top`: the members sure of a place.")
    level: list[TeamName] | None = Field(None, description="With `tie_at_top`: those level for `places`.")
    places: int | None = None
    trick: int | None = Field(None, description="With `illegal_play`, as are `seat` and `card`.")
    seat: Seat | None = None
    card: str | None = None
