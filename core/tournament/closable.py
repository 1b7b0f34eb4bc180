"""Whether a round's games let it close."""

from collections.abc import Iterable, Sequence

from core.game.endings import leader
from core.game.game import Game
from core.notice import Notice
from core.refusals import GameDamaged, GamesUnfinished
from core.round import Close, Round
from core.stages.match_score import winner_of
from core.tournament.tournament import Tournament

_BY_ITSELF = "It closes by itself. To end the stage early, stop the calling."


def check_closable(tournament: Tournament, round: Round, games: Sequence[Game], close: Close) -> None:
    if damaged := [game for game in games if game.record.is_damaged]:
        raise GameDamaged(
            f"The record is damaged {_where(damaged)}. Enter the final scores from paper, or a forfeit.",
            round=round.number,
            tables=_numbers(damaged),
        )
    counted = {match.table for match in tournament.games_that_count(round)}
    games = [game for game in games if game.table in counted]
    is_cut_short = tournament.started_rounds[-1].ends_stage
    if round.calling:
        _check_all_called(round, games)
        format = tournament.span_of(round.number).stage.format
        if not is_cut_short and format.can_grow(tournament, round, close.at):
            raise GamesUnfinished(
                f"Round {round.number} may have more games to come. {_BY_ITSELF}", tables=[]
            )
    unfinished = [game for game in games if not game.is_final]
    if unfinished and not close.forced:
        raise GamesUnfinished(
            f"Play has not finished {_where(unfinished)}. Wait, or force them to end as they stand.",
            tables=_numbers(unfinished),
        )
    needs_winners = tournament.is_knockout(round.number) and not is_cut_short
    if level := [game for game in games if needs_winners and _is_level(game)]:
        raise GamesUnfinished(
            f"A knockout game needs a winner, and the score is level {_where(level)}. {_remedy(level)}",
            tables=_numbers(level),
        )


def is_unplayed(game: Game) -> bool:
    """In a stage that calls its games: it has no table, no hand and no result."""
    return game.result.at_table is None and not (game.is_final or game.result.hands or game.result.damaged)


def close_warnings(games: Iterable[Game]) -> tuple[Notice, ...]:
    return tuple(
        Notice(
            "game_without_hands",
            f"Table {game.result.at_table or game.table} recorded no hand.",
            game.round.number,
            game.table,
        )
        for game in games
        if not (game.result.hands or game.is_decided or game.record.lost)
    )


def _check_all_called(round: Round, games: Sequence[Game]) -> None:
    """Even by force, since a game that nobody sat down to would count as a tie."""
    if waiting := list(filter(is_unplayed, games)):
        raise GamesUnfinished(
            f"Round {round.number} has {_listed('game', _numbers(waiting))} still to call. {_BY_ITSELF}",
            tables=_numbers(waiting),
        )


def _remedy(level: Sequence[Game]) -> str:
    on_paper = [game for game in level if game.record.paper_result]
    play_on = "Play another hand, or rule a result or a forfeit."
    if not on_paper:
        return play_on
    correct = f"Enter a new result for {_named(on_paper)}, or take the paper result back."
    return correct if len(on_paper) == len(level) else f"{correct} Elsewhere, {play_on.lower()}"


def _is_level(game: Game) -> bool:
    return winner_of(game.result) is None and leader(game.sheet.tallies) is None


def _numbers(games: Iterable[Game]) -> list[int]:
    return [game.table for game in games]


def _where(games: Sequence[Game]) -> str:
    return f"{'in' if games[0].round.calling else 'at'} {_named(games)}"


def _named(games: Sequence[Game]) -> str:
    """A called game's number is not that of its table."""
    round = games[0].round
    if round.calling:
        return f"{_listed('game', _numbers(games))} of round {round.number}"
    return _listed("table", _numbers(games))


def _listed(noun: str, numbers: Sequence[int], shown: int = 10) -> str:
    listed = ", ".join(map(str, numbers[:shown]))
    if len(numbers) > shown:
        return f"{noun}s {listed} and {len(numbers) - shown} more"
    return f"{noun} {listed}" if len(numbers) == 1 else f"{noun}s {listed}"
