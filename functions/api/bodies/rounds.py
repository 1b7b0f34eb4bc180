from typing import Annotated

from pydantic import Field, StrictBool

from core.limits import MAX_REASON, MAX_SECONDS, MAX_TEAMS
from core.pairing import Match, Pairing
from functions.api.bodies.fields import Body, Number


class DrawRequest(Body):
    seed: Annotated[str, Field(min_length=1, max_length=MAX_REASON)] | None = None


class PairedGame(Body):
    table: Number
    ns: Number
    ew: Number


class HandPairing(Body):
    games: Annotated[list[PairedGame], Field(max_length=MAX_TEAMS // 2)]
    byes: list[Number] = Field([], max_length=MAX_TEAMS)

    def pairing(self) -> Pairing:
        return Pairing(tuple(Match(game.table, game.ns, game.ew) for game in self.games), tuple(self.byes))


class Extension(Body):
    seconds: Annotated[
        int, Field(strict=True, ge=-MAX_SECONDS, le=MAX_SECONDS, description="Negative to shorten.")
    ]


class CloseRequest(Body):
    force: StrictBool = Field(False, description="End unfinished games as they stand.")
    break_seconds: Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)] | None = None
