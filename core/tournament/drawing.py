"""Drawing a tournament's rounds, and drawing them again when the field changes."""

from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from core.draw.at_random import draw_at_random, mend_at_random, rounds_without_rematch
from core.draw.by_hand import keep_by_hand
from core.draw.field import Entrant, Field
from core.limits import MAX_GAMES
from core.notice import Notice
from core.pairing import Pairing
from core.refusals import Invalid, TooFewTeams, WrongState
from core.round import Round
from core.tournament.pairing_warnings import warnings_from
from core.tournament.roster import name_key
from core.tournament.tournament import Tournament


def draw(tournament: Tournament, seed: str, now: datetime) -> Tournament:
    """Draw afresh every round not started, even one paired by hand."""
    tournament.require_unfinished()
    if not _numbers_left(tournament):
        raise WrongState("Every round has started, so there is nothing left to draw.")
    return _drawn_afresh(tournament, _numbers_left(tournament), seed, now)


def draw_undrawn(tournament: Tournament, seed: str, now: datetime) -> Tournament:
    """Draw the rounds that have no pairing, around those that have."""
    numbers = [number for number in _numbers_left(tournament) if tournament.find_round(number) is None]
    return _drawn_afresh(tournament, numbers, seed, now)


def redraw(tournament: Tournament, now: datetime) -> Tournament:
    """Bring the rounds not started into line with who is playing, changing few games."""
    if tournament.finished or not tournament.rounds:
        return tournament
    mark = _mark(tournament)
    coming = [round for round in tournament.rounds if not round.has_started]
    if coming and all(round.drawn_for == mark for round in coming):
        return tournament
    for round in coming:
        if round.is_by_hand:
            tournament = _with_hand_pairing_kept(tournament, round, now)
    return redraw_after(tournament, 0, now)


def redraw_after(tournament: Tournament, last_kept: int, now: datetime) -> Tournament:
    """Fit the later rounds, bar those paired by hand, to all the others. It never makes a first draw."""
    seed = next((round.seed for round in reversed(tournament.rounds) if round.seed), None)
    by_hand = {round.number for round in tournament.rounds if round.is_by_hand}
    numbers = [
        each for each in _numbers_left(tournament) if seed and each > last_kept and each not in by_hand
    ]
    field = _field(tournament, numbers)
    _check_games(field, len(numbers))
    if seed and numbers:
        drawn = [round_to_pair(tournament, number) for number in numbers]
        rematches = tournament.settings.stages[0].rematches
        pairings = mend_at_random(field, [round.pairing for round in drawn], seed, rematches=rematches)
        for round, pairing in zip(drawn, pairings, strict=True):
            if round.seed is None or round.pairing != pairing:
                redrawn = replace(round, pairing=pairing, seed=seed)
                tournament = tournament.with_changed_round(redrawn, "round.drawn", now)
    return _marked(tournament)


def draw_warnings(tournament: Tournament, first: int | None = None) -> tuple[Notice, ...]:
    """Of the rounds from `first` on: by default, those not started."""
    return warnings_from(tournament, _field(tournament), first or _numbers_left(tournament).start)


def round_to_pair(tournament: Tournament, number: int) -> Round:
    """The round, or a blank one if it has not been drawn."""
    return tournament.find_round(number) or Round(
        number, tournament.dropped_version, None, Pairing(), tournament.settings.rules
    )


def check_field_size(tournament: Tournament) -> None:
    """Once play has begun, a draw never fails."""
    if tournament.current_round:
        return
    teams, stage = len(tournament.active_teams), tournament.settings.stages[0]
    if teams < 2:
        raise TooFewTeams(f"A draw needs at least 2 teams, and there are {teams}. Register more teams.")
    most = rounds_without_rematch(teams)
    if stage.rounds > most and not stage.rematches:
        raise TooFewTeams(
            f"{teams} teams cannot play {stage.rounds} rounds without a rematch. Register more teams, "
            f'or in `stages` set "rounds" to {most} or "rematches" to true.'
        )


def _drawn_afresh(tournament: Tournament, numbers: Sequence[int], seed: str, now: datetime) -> Tournament:
    check_field_size(tournament)
    field = _field(tournament, numbers)
    _check_games(field, len(numbers))
    pairings = draw_at_random(field, len(numbers), seed, rematches=tournament.settings.stages[0].rematches)
    for number, pairing in zip(numbers, pairings, strict=True):
        round = replace(round_to_pair(tournament, number), pairing=pairing, seed=seed, left_out=())
        tournament = tournament.with_changed_round(round, "round.drawn", now)
    return _marked(tournament)


def _with_hand_pairing_kept(tournament: Tournament, round: Round, now: datetime) -> Tournament:
    # Drawn rounds to come are about to be fitted to this one, so they have no say in it.
    drawn = {other.number for other in tournament.rounds if not (other.has_started or other.is_by_hand)}
    field = _field(tournament, {round.number, *drawn}, without=set(round.left_out))
    pairing = keep_by_hand(field, round.pairing, f"round {round.number}")
    if pairing == round.pairing:
        return tournament
    return tournament.with_changed_round(replace(round, pairing=pairing), "round.drawn", now)


def _numbers_left(tournament: Tournament) -> range:
    return range(len(tournament.started_rounds) + 1, tournament.settings.rounds + 1)


def _field(tournament: Tournament, to_draw: Container[int] = (), without: Container[int] = ()) -> Field:
    started = [round.pairing.teams for round in tournament.started_rounds]
    entrants = (
        Entrant(
            team.id,
            team.group and name_key(team.group),
            team.fixed_table,
            late=any(team.id not in teams for teams in started),
        )
        for team in tournament.active_teams
        if team.id not in without
    )
    settled = (round.pairing for round in tournament.rounds if round.number not in to_draw)
    return Field(tuple(entrants), tuple(settled))


def _check_games(field: Field, rounds: int) -> None:
    games = sum(len(pairing.matches) for pairing in field.played) + len(field.entrants) // 2 * rounds
    if games > MAX_GAMES:
        raise Invalid(
            f"That would make {games:,} games; a tournament holds {MAX_GAMES:,}. Play fewer rounds."
        )


def _mark(tournament: Tournament) -> str:
    """Changes only with what a draw depends on, since a search run twice could move games for no cause."""
    stage = tournament.settings.stages[0]
    teams = [(team.id, team.group, team.fixed_table) for team in tournament.active_teams]
    return sha256(ascii((stage.rounds, stage.rematches, teams)).encode()).hexdigest()[:16]


def _marked(tournament: Tournament) -> Tournament:
    mark = _mark(tournament)
    rounds = (round if round.has_started else replace(round, drawn_for=mark) for round in tournament.rounds)
    return replace(tournament, rounds=tuple(rounds))
