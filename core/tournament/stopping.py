"""Ending a stage early, by calling no more of its games."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from core.events import TournamentEvent
from core.game.game import Game
from core.pairing import Pairing
from core.refusals import WrongState
from core.round import Round
from core.tournament.closable import is_unplayed
from core.tournament.lifecycle import move_on
from core.tournament.tournament import Tournament


def stop_calling(tournament: Tournament, now: datetime) -> Tournament:
    """Nothing is dropped until the games under way are over, so until then this can be taken back."""
    return _with_calling(tournament, now, stopped=True)


def resume_calling(tournament: Tournament, now: datetime) -> Tournament:
    if tournament.open_play and tournament.open_play.deadline.has_passed(now):
        raise WrongState("Open play's time is up. To play on, give the stage more time in the settings.")
    return _with_calling(tournament, now, stopped=False)


def cut_short(tournament: Tournament, games: Iterable[Game], now: datetime) -> Tournament:
    """Make the latest round started the stage's last. Of the open rounds' `games`, drop those unplayed."""
    dropped: dict[int, list[Game]] = {}
    for game in filter(is_unplayed, games):
        dropped.setdefault(game.round.number, []).append(game)
    for number, of_round in dropped.items():
        round = _without(tournament.round(number), of_round)
        tournament = tournament.with_changed_round(round, "round.drawn", now)
    last = tournament.started_rounds[-1]
    if not last.ends_stage:
        tournament = tournament.without_rounds_after(last.number).with_round(replace(last, ends_stage=True))
    return tournament if tournament.open_rounds else move_on(tournament, now)


def _with_calling(tournament: Tournament, now: datetime, *, stopped: bool) -> Tournament:
    if not tournament.called_stage:
        raise WrongState("No stage is calling games to tables now.")
    if tournament.calling_stopped == stopped:
        return tournament
    return replace(tournament, calling_stopped=stopped).announcing(TournamentEvent("tournament.changed", now))


def _without(round: Round, games: list[Game]) -> Round:
    """Its byes go too: a team that sat out would otherwise be a win ahead of those that were kept waiting."""
    tables = {game.table for game in games}
    logged = (game.table for game in games if game.log.version)
    return replace(
        round,
        pairing=Pairing(tuple(match for match in round.pairing.matches if match.table not in tables)),
        vacated=tuple(sorted((*round.vacated, *logged))),
    )
