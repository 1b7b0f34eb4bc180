"""From one round to the next: starting, closing, and the end of the tournament."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from core.events import GameEvent, TournamentEvent
from core.game.game import Game
from core.phrases import time_of_day
from core.refusals import TooFewTeams, WrongState
from core.result import NO_RESULTS, EndedBy, Results
from core.round import Close
from core.stages.bracket import Part
from core.stages.stage_format import Reach
from core.tournament.drawing import cannot_draw, draw_undrawn, follow_results, undrawn
from core.tournament.pooling import with_pools_settled
from core.tournament.timing import require_open, with_clock_started
from core.tournament.tournament import Tournament


def needs_starting(tournament: Tournament, number: int) -> bool:
    """False if the round is already under way; refuses one whose turn it is not."""
    tournament.require_planned(number)
    if any(round.number == number for round in tournament.open_rounds):
        return False
    tournament.require_unfinished()
    following = tournament.next_round
    if number < following:
        raise WrongState(f"Round {number} is closed.")
    if (called := tournament.called_stage) and number in called.rounds:
        _check_is_stalled(tournament, number)
    if number > following:
        raise WrongState(f"Round {following} comes before round {number}.")
    if tournament.span_of(number).stage.format.reach is Reach.NOTHING and not tournament.find_round(number):
        raise cannot_draw(tournament)
    return True


def _check_is_stalled(tournament: Tournament, number: int) -> None:
    if tournament.calling_stopped:
        raise WrongState("The calling is stopped. Resume it to play on.")
    if tournament.open_rounds:
        raise WrongState(f"Round {number} starts by itself, when its first game is called to a table.")


def start(tournament: Tournament, number: int, seed: str, now: datetime) -> Tournament:
    """Start the next round, none being open. `seed` serves for what is not drawn yet."""
    tournament.require_unfinished()
    if (until := tournament.span_of(number).stage.until) and until <= now:
        raise WrongState(f"Open play was to end at {time_of_day(until)}, which has passed. Set a later time.")
    # A stage that runs by itself cannot stop to ask for the rest of its draw.
    runs_on = tournament.span_of(number).stage.is_called and undrawn(tournament)
    if runs_on or tournament.find_round(number) is None:
        tournament = draw_undrawn(tournament, seed, now)
    round = tournament.round(number)
    if number == 1 and not (round.pairing.matches or tournament.span_of(number).stage.is_open_play):
        raise TooFewTeams(tournament.settings.words("Round 1 has no games. Register more teams."))
    return with_pools_settled(open_through(tournament, number, now))


def open_through(tournament: Tournament, number: int, now: datetime) -> Tournament:
    """Open every round up to this one that has not started. They must be drawn."""
    for each in range(tournament.next_round, number + 1):
        round = with_clock_started(tournament, tournament.round(each), now)
        tournament = tournament.with_changed_round(round, "round.started", now)
    return tournament


def keep_going(tournament: Tournament, now: datetime) -> Tournament:
    """When a called stage has no round open, its next starts as soon as it is drawn or paired."""
    if tournament.open_rounds or tournament.calling_stopped or not (coming := tournament.rounds_in_play):
        return tournament
    # Or one team would be given a bye in every round left, before a slip in the roster could be mended.
    if not coming[0].pairing.matches and len(tournament.playing) < tournament.settings.per_game:
        return tournament
    return open_through(tournament, coming[0].number, now)


def plan_close(
    tournament: Tournament,
    number: int,
    now: datetime,
    *,
    force: bool = False,
    break_seconds: int | None = None,
) -> Close:
    round, clock = require_open(tournament, number)
    if (first := tournament.open_rounds[0].number) < number:
        raise WrongState(f"Rounds close in order, and round {first} is still open.")
    has_no_break = round.calling and number < tournament.span_of(number).last
    if break_seconds is None and number < tournament.last_round and not has_no_break:
        break_seconds = round.rules.break_seconds
    return Close(
        at=now,
        ended_by=EndedBy.TIME if clock.has_expired(now) else EndedBy.ORGANIZER,
        forced=force,
        break_ends_at=None if break_seconds is None else now + timedelta(seconds=break_seconds),
    )


def close_round(tournament: Tournament, number: int, games: Sequence[Game], close: Close) -> Tournament:
    """End every game as it stands, and keep the results."""
    round = replace(tournament.round(number), close=close, noted=NO_RESULTS)
    results = Results(tuple(Game.of(round, game.log, game.record).result for game in games))
    ended = [results.by_table[game.table] for game in games if not game.is_final]
    tournament = tournament.announcing(
        *(GameEvent.of("game.finished", round, each, close.at) for each in ended)
    )
    tournament = tournament.with_changed_round(replace(round, results=results), "round.closed", close.at)
    tournament = move_on(tournament, close.at)
    return _without_standing_break(tournament, number) if tournament.finished else tournament


def _without_standing_break(tournament: Tournament, number: int) -> Tournament:
    """Only its results show that a knockout's round is the last."""
    round = tournament.round(number)
    if not (round.close and round.rules.break_seconds):
        return tournament
    return tournament.with_round(replace(round, close=replace(round.close, break_ends_at=None)))


def move_on(tournament: Tournament, now: datetime) -> Tournament:
    """Finish if nothing is left to play, or else draw what the results allow."""
    if tournament.calling_stopped and (_is_played_out(tournament) or not tournament.called_stage):
        tournament = replace(tournament, calling_stopped=False)
    if tournament.finished or not _is_played_out(tournament):
        return keep_going(follow_results(tournament, now), now)
    return finish_tournament(tournament, now)


def reopened_if_due(before: Tournament, after: Tournament, now: datetime) -> Tournament:
    """A tournament that its results ended opens again if a change leaves a game to play."""
    if not before.finished or before.finished_early:
        return after
    was, reopened = (replace(each, finished=False) for each in (before, after))
    # Format 1 does not say who finished a tournament, but one with games left was finished early.
    if not _is_settled(was):
        return replace(after, finished_early=True)
    return after if _is_settled(reopened) else reopened.announcing(TournamentEvent("tournament.changed", now))


def _is_settled(tournament: Tournament) -> bool:
    """Played out, or with nothing left but a second final that is a bye for the winner of the first."""
    if _is_played_out(tournament):
        return True
    knockout = tournament.knockout()
    if not knockout or knockout.matches[-1].slot.part is not Part.SECOND_FINAL:
        return False
    loser = knockout.matches[-2].loser
    return bool(loser) and loser not in tournament.playing


def _is_played_out(tournament: Tournament) -> bool:
    if tournament.open_rounds:
        return False
    knockout = tournament.knockout()
    if knockout and knockout.started and not knockout.started[-1].ends_stage:
        return knockout.next_round is None
    return tournament.next_round > tournament.last_round


def finish_early(tournament: Tournament, now: datetime) -> Tournament:
    if tournament.finished:
        return tournament
    return replace(finish_tournament(tournament, now), finished_early=True)


def finish_tournament(tournament: Tournament, now: datetime) -> Tournament:
    """Between rounds. Those not started are dropped."""
    if tournament.finished:
        return tournament
    current = tournament.current_round
    if current is None:
        raise WrongState("No round has been played, so there is nothing to finish.")
    if current.is_open and current.calling:
        raise WrongState("Games are being called to tables. Stop the calling, and let those under way end.")
    if current.is_open:
        raise WrongState(f"Close round {current.number} first.")
    finished = replace(tournament.without_rounds_after(current.number), finished=True, calling_stopped=False)
    return finished.announcing(TournamentEvent("tournament.finished", now))
