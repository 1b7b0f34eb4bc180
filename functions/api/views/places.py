"""Where and when a game is played, which every view of a game says in the same fields."""

from datetime import datetime
from math import ceil
from typing import Any

from pydantic import Field

from core.result import Result
from core.round import Round
from core.tournament.tournament import Tournament
from functions.api.views.view import View


class GamePlace(View):
    at_table: int | None = Field(
        description="Where it is played. Null while it waits to be called; `table` if games are not called."
    )
    starts_at: datetime | None = Field(
        description="When a called game's own clock starts. Null while a pause keeps it from starting."
    )
    paused_seconds_left: int | None = Field(description="On a called game's own clock, while it is paused.")
    seated: bool = Field(description="Whether any play has been entered since the game was called.")
    freed: bool = Field(description="Whether a called game has given up its table.")


def place_fields(tournament: Tournament, round: Round, result: Result) -> dict[str, Any]:
    clock = round.clock_of(result)
    left = clock.left if clock and not result.freed else None
    return {
        "at_table": at_table_of(tournament, round, result),
        "starts_at": clock.starts_at if clock else None,
        "paused_seconds_left": None if left is None else ceil(left.total_seconds()),
        "seated": result.seated,
        "freed": result.freed,
    }


def at_table_of(tournament: Tournament, round: Round, result: Result) -> int | None:
    return result.at_table if tournament.is_called(round) else result.table
