"""The hall's item, which every call commits on, and the relay's list of the games that are due."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING

from core.calling.hall import Hall, address_of, code_of
from core.game.game import Game
from core.game.turnover import frees_at, is_reopened
from core.tournament.tournament import Tournament
from functions.storage import keys
from functions.storage.keys import GameId
from infra.failures import Conflict
from infra.store.port import Put

if TYPE_CHECKING:
    from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class StoredHall:
    """Every change to the root writes it too, so no call rests on a root that has since changed."""

    # None if it must be made again from the games.
    hall: Hall | None = None
    # The root's version when this was written.
    as_of: int = 0
    # When a game was last called or freed, or the root changed.
    active_at: datetime | None = None
    # The two times that have a timer: the next sweep, and the draw's next look.
    sweep_at: datetime | None = None
    look_at: datetime | None = None

    @property
    def wakeups(self) -> set[datetime]:
        return {due for due in (self.sweep_at, self.look_at) if due}


@dataclass(frozen=True, slots=True)
class DueGames:
    """Written by the relay, so that one step of calling finds all the games that ended together."""

    # By code: when each game that is over gives up its table.
    ending: dict[int, datetime] = field(default_factory=dict)
    # Games that were freed, and are unfinished again.
    reopened: tuple[int, ...] = ()
    # The root's version when the relay last asked for a step.
    as_of: int = 0

    def after(self, games: Iterable[Game], tournament: Tournament) -> "DueGames":
        ending, reopened = dict(self.ending), set(self.reopened)
        for game in games:
            code = code_of(*GameId.of(game))
            ending.pop(code, None)
            reopened.discard(code)
            if due := frees_at(game):
                ending[code] = due
            elif is_reopened(game):
                reopened.add(code)
        open = {round.number for round in tournament.open_rounds}
        return replace(
            self,
            ending={code: due for code, due in ending.items() if address_of(code)[0] in open},
            reopened=tuple(sorted(code for code in reopened if address_of(code)[0] in open)),
        )


def due_games(uow: "UnitOfWork") -> DueGames:
    """What is lost with a damaged list, the next sweep finds."""
    return uow.items.value_if_intact(keys.due_games(uow.tournament.id), DueGames) or DueGames()


def stored_hall(uow: "UnitOfWork") -> StoredHall:
    stored = uow.items.value_if_intact(keys.hall(uow.tournament.id), StoredHall) or StoredHall()
    if stored.as_of > uow.version:
        raise Conflict("The root changed while it and the hall were being read.")
    return stored


def hall_of(uow: "UnitOfWork") -> Hall:
    """If its item is missing or damaged, as after an import, every game of the open rounds is read."""
    if hall := (uow.hall or stored_hall(uow)).hall:
        return hall
    games = (
        game for round in uow.tournament.open_rounds if round.calling for game in uow.games(round.number)
    )
    # The latest first, since a table remembers only one of the games that were freed there.
    return _with(Hall(), sorted(games, key=lambda game: game.result.freed_at or uow.now, reverse=True))


def hall_put(uow: "UnitOfWork", before: Tournament, games: Sequence[Game], as_of: int) -> Put:
    """For a commit of these games. `as_of` is the version that the root will then have."""
    stored = uow.hall or stored_hall(uow)
    hall = stored.hall if before.called_stage else Hall()
    if hall:
        closed = sum(round.close is not None for round in uow.tournament.rounds)
        hall = _with(hall, games).without_rounds_before(closed + 1)
    active_at = uow.now if games or as_of > uow.version else stored.active_at
    return uow.items.put(keys.hall(before.id), replace(stored, hall=hall, as_of=as_of, active_at=active_at))


def _with(hall: Hall, games: Iterable[Game]) -> Hall:
    return hall.with_results((game.round.number, game.result) for game in games if game.round.calling)
