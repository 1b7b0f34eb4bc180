"""What an organizer does to the queue: placing a game, holding it back, and closing a table."""

from dataclasses import replace
from datetime import datetime

from core.calling.hall import Rank
from core.calling.queue import Fixture, Queue
from core.calling.state import CallingState
from core.events import TournamentEvent
from core.refusals import TableBusy, TableClosed, TeamBusy, WrongState
from core.tournament.tournament import HeldBack, Tournament


def check_in_queue(queue: Queue, game: Fixture) -> None:
    number = game.round.number
    if game.round.close:
        raise WrongState(f"Round {number} is closed.")
    if not queue.tournament.span_of(number).stage.is_called:
        raise WrongState(f"Round {number}'s games are not called to tables. Its stage has no `tables`.")
    if number not in queue.plan.rounds:
        raise WrongState(f"Round {number} is in a later stage.")


def check_can_sit(queue: Queue, game: Fixture, table: int) -> None:
    """For a call by hand, or a move. A team that is marked absent may be called, since it may have come."""
    in_play, count = queue.hall.in_play, queue.plan.stage.tables
    if in_play.get(table) == game.address:
        return
    if game.address not in in_play.values():
        _check_calling(queue, game)
    if table not in queue.open_tables:
        why = "is closed" if table in queue.tournament.closed_tables else f"is not in use: there are {count}"
        raise TableClosed(f"Table {table} {why}.", table=table)
    if other := queue.playing.get(table):
        teams = queue.tournament.roster.sides_in(other)
        raise TableBusy(f"Table {table} is busy: {teams} are there.", table=table)
    for at, match in queue.playing.items():
        if in_play[at] != game.address and (busy := set(match.entrants).intersection(game.teams)):
            name = queue.tournament.roster.named(team := min(busy)).name
            raise TeamBusy(f"{name} is playing at table {at}.", team=team, table=at)


def _check_calling(queue: Queue, game: Fixture) -> None:
    if queue.state is CallingState.NOT_STARTED:
        raise WrongState(f"Start round {queue.plan.first} first.")
    if queue.state is CallingState.STOPPED:
        raise WrongState("The calling is stopped. Resume it to call this game.")
    if all(round.number != game.round.number for round in queue.tournament.rounds_in_play):
        raise WrongState(f"The rounds before round {game.round.number} must be paired first.")


def rank_behind_those_ready(queue: Queue, game: Fixture) -> Rank:
    last = max(map(queue.rank, (game, *queue.ready())))
    # Counted up, so that sending a game back again and again does not lengthen its rank.
    return (*last[:-1], last[-1] + 1)


def holding(tournament: Tournament, game: Fixture, held: bool) -> Tournament:
    """Holds that have lapsed are dropped."""
    this = HeldBack(game.round.number, game.match)
    if (this in tournament.held_back) == held:
        return tournament
    others = (each for each in tournament.held_back if each != this and tournament.is_to_be_played(each))
    return replace(tournament, held_back=(*others, *[this] * held))


def with_table_closed(tournament: Tournament, table: int, closed: bool, now: datetime) -> Tournament:
    tournament.require_unfinished()
    if not any(stage.is_called for stage in tournament.settings.stages):
        raise WrongState("Only a stage with `tables` can close one. Pair the round by hand to avoid a table.")
    if (table in tournament.closed_tables) == closed:
        return tournament
    tables = tuple(sorted({table}.symmetric_difference(tournament.closed_tables)))
    return replace(tournament, closed_tables=tables).announcing(TournamentEvent("tournament.changed", now))
