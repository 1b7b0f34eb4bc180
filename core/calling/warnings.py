"""What holds the queue up, or is not as the organizer asked."""

from collections.abc import Iterator
from itertools import chain, islice

from core.calling.hall import Hall
from core.calling.queue import Queue
from core.calling.state import CallingState
from core.notice import Notice
from core.tournament.tournament import Tournament

_MOST = 50


def queue_warnings(queue: Queue) -> tuple[Notice, ...]:
    return tuple(islice(chain(_on_tables(queue), _stalls(queue), _clashes(queue)), _MOST))


def table_warnings(before: Tournament, after: Tournament) -> tuple[Notice, ...]:
    """Of tables that a change has made unusable. The start of a stage repeats them all."""
    if not any(stage.is_called for stage in after.settings.stages):
        return ()
    is_start = after.called_stage and not before.called_stage
    known = set() if is_start else set(_on_tables(Queue(before, Hall())))
    return tuple(islice((each for each in _on_tables(Queue(after, Hall())) if each not in known), _MOST))


def _on_tables(queue: Queue) -> Iterator[Notice]:
    if queue.state in (CallingState.OFF, CallingState.STOPPED, CallingState.ENDED):
        return
    if not queue.open_tables:
        yield Notice("no_open_table", "Every table is closed, so no game can be called.")
    yield from queue.fixed_tables.warnings


def _clashes(queue: Queue) -> Iterator[Notice]:
    for round, match in queue.waiting if len(queue.fixed_tables.by_team) > 1 else ():
        yield from queue.fixed_tables.clashes(queue.tournament, round.number, match)


def _stalls(queue: Queue) -> Iterator[Notice]:
    tournament = queue.tournament
    if queue.state is not CallingState.CALLING:
        return
    if not (tournament.rounds_in_play or queue.plan.stage.format.follows_games):
        number = tournament.next_round
        yield Notice("round_not_paired", f"Play waits for round {number} to be paired.", number)
    elif tournament.rounds_in_play and not tournament.open_rounds:
        yield Notice(
            "too_few_teams",
            tournament.settings.words("Too few teams are left to play. Bring one back, or stop the calling."),
        )
    yield from _level_games(tournament)
    for game in queue.waiting:
        if missing := queue.missing(game):
            number, teams = game.round.number, tournament.roster.listed(missing)
            otherwise = "withdraw them" if tournament.settings.is_individual else "rule a forfeit"
            detail = f"A game of round {number} waits for {teams}. Check them in, or {otherwise}."
            yield Notice("team_absent", detail, *game.address, missing[0])


def _level_games(tournament: Tournament) -> Iterator[Notice]:
    """A correction, or a forfeit that is lifted, can leave one so after its round has closed."""
    knockout = tournament.knockout()
    for match in knockout.matches if knockout and knockout.started else ():
        if match.winner is None and match.score and (game := match.score.level_game):
            teams = tournament.roster.listed(match.present)
            detail = f"The game between {teams} is level, and needs a winner. Rule a result or a forfeit."
            yield Notice("level_game", detail, game.round.number, game.result.table)
