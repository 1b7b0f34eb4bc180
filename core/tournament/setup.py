"""Changing a tournament's name and settings."""

from dataclasses import replace
from datetime import datetime

from core.events import TournamentEvent
from core.refusals import WrongState
from core.settings import Settings
from core.tournament.drawing import check_field_size, redraw
from core.tournament.progress import finish_if_played_out
from core.tournament.tournament import Tournament


def amend(tournament: Tournament, name: str, settings: Settings, now: datetime) -> Tournament:
    if (name, settings) == (tournament.name, tournament.settings):
        return tournament
    amended = replace(tournament, name=name, settings=settings)
    amended = _with_rules_in_force(amended).announcing(TournamentEvent("tournament.changed", now))
    return amended if settings.stages == tournament.settings.stages else _restaged(amended, now)


def _with_rules_in_force(tournament: Tournament) -> Tournament:
    rules = tournament.settings.rules
    for round in tournament.rounds:
        if not round.has_started and round.rules != rules:
            tournament = tournament.with_round(replace(round, rules=rules, version=round.version + 1))
    return tournament


def _restaged(tournament: Tournament, now: datetime) -> Tournament:
    tournament.require_unfinished()
    planned, started = tournament.settings.rounds, len(tournament.started_rounds)
    if planned < started:
        raise WrongState(f"Round {started} has started, so the tournament cannot end with round {planned}.")
    if tournament.rounds:
        check_field_size(tournament)
    return finish_if_played_out(redraw(tournament.without_rounds_after(planned), now), now)
