"""All that a tournament is, apart from the place where it runs."""

from dataclasses import dataclass, replace

from core.day_log.entry import DayEntry
from core.game.game import Game
from core.game.log import Action, Entry, GameLog, HandCorrected, HandRecorded
from core.signups.book import Registration
from core.signups.changes import SignupChange
from core.tournament.staff import Staff
from core.tournament.tournament import Tournament


@dataclass(frozen=True, slots=True)
class ArchivedGame:
    round: int
    log: GameLog

    @staticmethod
    def of(round: int, log: GameLog, *, plays: bool) -> "ArchivedGame":
        """Without its events, which have been announced where it was played."""
        entries = (
            Entry(each.stamp, each.action if plays else _without_plays(each.action)) for each in log.entries
        )
        return ArchivedGame(round, replace(log, entries=tuple(entries)))


@dataclass(frozen=True, slots=True)
class ArchivedSignups:
    registrations: tuple[Registration, ...] = ()
    # Those that the roster has yet to follow.
    changes: tuple[SignupChange, ...] = ()


@dataclass(frozen=True)
class Archive:
    tournament: Tournament
    staff: Staff
    # Those that anything has been done to.
    games: tuple[ArchivedGame, ...]
    day_log: tuple[DayEntry, ...] = ()
    # The games whose hands were lost to damage, each as its round and its table.
    damaged_games: tuple[tuple[int, int], ...] = ()
    # None where none are stored, or where they were lost to damage.
    signups: ArchivedSignups | None = None
    damaged_signups: bool = False

    @property
    def live_games(self) -> list[Game]:
        rounds = {round.number: round for round in self.tournament.open_rounds}
        return [Game.of(rounds[game.round], game.log) for game in self.games if game.round in rounds]


def _without_plays(action: Action) -> Action:
    # A held hand keeps its cards: it has not been refereed, so they may be all that says who took the tricks.
    if isinstance(action, HandRecorded | HandCorrected) and action.hand.plays:
        return replace(action, hand=replace(action.hand, plays=None))
    return action
