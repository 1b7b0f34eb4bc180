"""From one round to the next: starting, closing, and the end of the tournament."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from core.clock import Clock
from core.events import GameEvent, TournamentEvent
from core.game.endings import leader
from core.game.game import Game
from core.notice import Notice
from core.refusals import GameDamaged, GamesUnfinished, TooFewTeams, WrongState
from core.result import EndedBy, Results
from core.round import Close
from core.stages.bracket import Part
from core.stages.match_score import winner_of
from core.stages.stage_format import Reach
from core.tournament.drawing import cannot_draw, draw_undrawn, follow_results
from core.tournament.pooling import with_pools_settled
from core.tournament.timing import require_open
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
    if number > following:
        raise WrongState(f"Round {following} comes before round {number}.")
    if tournament.span_of(number).stage.format.reach is Reach.NOTHING and not tournament.find_round(number):
        raise cannot_draw(tournament)
    return True


def start(tournament: Tournament, number: int, seed: str, now: datetime) -> Tournament:
    """Start the next round, the one before it being closed. `seed` serves if it is not drawn yet."""
    tournament.require_unfinished()
    if tournament.find_round(number) is None:
        tournament = draw_undrawn(tournament, seed, now)
    round = tournament.round(number)
    if number == 1 and not round.pairing.matches:
        raise TooFewTeams("Round 1 has no games. Register more teams.")
    clock = Clock.started(now, round.rules.seconds)
    return with_pools_settled(
        tournament.with_changed_round(replace(round, clock=clock), "round.started", now)
    )


def plan_close(
    tournament: Tournament,
    number: int,
    now: datetime,
    *,
    force: bool = False,
    break_seconds: int | None = None,
) -> Close:
    round, clock = require_open(tournament, number)
    if break_seconds is None and number < tournament.last_round:
        break_seconds = round.rules.break_seconds
    return Close(
        at=now,
        ended_by=EndedBy.TIME if clock.has_expired(now) else EndedBy.ORGANIZER,
        forced=force,
        break_ends_at=None if break_seconds is None else now + timedelta(seconds=break_seconds),
    )


def check_closable(tournament: Tournament, games: Sequence[Game], close: Close) -> None:
    if damaged := [game.table for game in games if game.record.is_damaged]:
        raise GameDamaged(
            f"The record is damaged at {_tables(damaged)}. Enter the final scores from paper, or a forfeit.",
            round=games[0].round.number,
            tables=damaged,
        )
    counted = {match.table for match in tournament.games_that_count(games[0].round)} if games else set()
    games = [game for game in games if game.table in counted]
    unfinished = [game.table for game in games if not game.is_final]
    if unfinished and not close.forced:
        raise GamesUnfinished(
            f"Play has not finished at {_tables(unfinished)}. Wait, or force them to end as they stand.",
            tables=unfinished,
        )
    level = [game for game in games if tournament.is_knockout(game.round.number) and _is_level(game)]
    if level:
        tables = [game.table for game in level]
        raise GamesUnfinished(
            f"A knockout game needs a winner, and the score is level at {_tables(tables)}. {_remedy(level)}",
            tables=tables,
        )


def _remedy(level: Sequence[Game]) -> str:
    on_paper = [game.table for game in level if game.record.paper_result]
    play_on = "Play another hand, or rule a result or a forfeit."
    if not on_paper:
        return play_on
    correct = f"Enter a new result for {_tables(on_paper)}, or take the paper result back."
    return correct if len(on_paper) == len(level) else f"{correct} Elsewhere, {play_on.lower()}"


def _is_level(game: Game) -> bool:
    return winner_of(game.result) is None and leader(game.sheet.tallies) is None


def close_round(tournament: Tournament, number: int, games: Sequence[Game], close: Close) -> Tournament:
    """End every game as it stands, and keep the results."""
    round = replace(tournament.round(number), close=close)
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
    if tournament.finished or not _is_played_out(tournament):
        return follow_results(tournament, now)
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
    if knockout and knockout.started:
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
    if current.is_open:
        raise WrongState(f"Close round {current.number} first.")
    finished = replace(tournament.without_rounds_after(current.number), finished=True)
    return finished.announcing(TournamentEvent("tournament.finished", now))


def close_warnings(games: Iterable[Game]) -> tuple[Notice, ...]:
    return tuple(
        Notice("game_without_hands", f"Table {game.table} recorded no hand.", game.round.number, game.table)
        for game in games
        if not (game.result.hands or game.is_decided or game.record.lost)
    )


def _tables(numbers: Sequence[int], shown: int = 10) -> str:
    listed = ", ".join(map(str, numbers[:shown]))
    if len(numbers) > shown:
        return f"tables {listed} and {len(numbers) - shown} more"
    return f"table {listed}" if len(numbers) == 1 else f"tables {listed}"
