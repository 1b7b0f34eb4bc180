"""Making the games of open play, and the rounds that hold them, until it ends."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice

from core.calling.terms import Vacancies
from core.clock import Clock
from core.draw.open_play import pairs
from core.events import TournamentEvent
from core.pairing import Match, Pairing
from core.round import Round
from core.tournament.open_play import OpenPlay
from core.tournament.timing import with_clock_started
from core.tournament.tournament import Tournament


def with_end_marked(play: OpenPlay, now: datetime) -> Tournament:
    """The mark stops the calling. Until the stage has ended, more time or a correction can take it away."""
    tournament, has_run_out = play.tournament, play.has_run_out(now)
    latest = tournament.round(play.plan.last)
    if latest.ends_stage == has_run_out:
        return tournament
    tournament = tournament.with_round(replace(latest, ends_stage=has_run_out))
    return tournament.announcing(TournamentEvent("tournament.changed", now))


def with_new_games(play: OpenPlay, vacancies: Vacancies, now: datetime) -> Tournament:
    tournament = play.tournament
    free = [team for team in play.free if team.id not in vacancies.busy_teams]
    chosen = pairs(free, play.opponents, now, is_any_in_play=bool(vacancies.busy_teams))
    by_round = defaultdict[int, list[tuple[int, int]]](list)
    for teams in islice(chosen, min(vacancies.tables, play.room.games)):
        by_round[play.round_for(*teams)].append(teams)
    for number, games in sorted(by_round.items()):
        if number > play.plan.last:
            tournament = _with_another_round(play, tournament, now)
        round = tournament.round(number)
        tournament = tournament.with_changed_round(_with_games(round, games), "round.drawn", now)
    return tournament


def _with_another_round(play: OpenPlay, tournament: Tournament, now: datetime) -> Tournament:
    """It starts at once, since a round that had not would belong to the next stage."""
    latest, rules = tournament.round(play.plan.last), tournament.settings.rules_in(play.plan.stage)
    round = Round(latest.number + 1, tournament.dropped_version, latest.seed, Pairing(), rules, Clock(now))
    started = with_clock_started(tournament.with_round(round), round, now)
    return tournament.with_changed_round(started, "round.started", now)


def _with_games(round: Round, games: Sequence[tuple[int, int]]) -> Round:
    first = max((*round.pairing.by_table, *round.vacated), default=0) + 1
    added = (Match(number, ns, ew) for number, (ns, ew) in enumerate(games, first))
    return replace(round, pairing=Pairing((*round.pairing.matches, *added)))
