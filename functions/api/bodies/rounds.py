from typing import Annotated

from pydantic import Discriminator, Field, StrictBool, Tag

from core.limits import MAX_REASON, MAX_SECONDS, MAX_TEAMS
from core.pairing import Match, Pairing
from functions.api.bodies.fields import Body, Number, Partners


class DrawRequest(Body):
    seed: Annotated[str, Field(min_length=1, max_length=MAX_REASON)] | None = None


def _side_kind(given: object) -> str:
    return "partners" if isinstance(given, list | tuple) else "team"


_Side = Annotated[
    Annotated[Number, Tag("team")] | Annotated[Partners, Tag("partners")],
    Discriminator(_side_kind),
    Field(description="A team's id, or the ids of two partners where people enter alone."),
]


class PairedGame(Body):
    table: Number
    ns: _Side
    ew: _Side

    def match(self) -> Match:
        ns, ew = ((side,) if isinstance(side, int) else side for side in (self.ns, self.ew))
        return Match.between(self.table, ns, ew)


class HandPairing(Body):
    games: Annotated[list[PairedGame], Field(max_length=MAX_TEAMS // 2)]
    byes: list[Number] = Field([], max_length=MAX_TEAMS)

    def pairing(self) -> Pairing:
        return Pairing(tuple(game.match() for game in self.games), tuple(self.byes))


class Extension(Body):
    seconds: Annotated[
        int, Field(strict=True, ge=-MAX_SECONDS, le=MAX_SECONDS, description="Negative to shorten.")
    ]


class CloseRequest(Body):
    force: StrictBool = Field(False, description="End unfinished games as they stand.")
    break_seconds: Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)] | None = None
