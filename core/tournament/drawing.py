"""Drawing a tournament's rounds, and drawing them again when the field changes."""

from dataclasses import replace
from datetime import datetime

from core.draw.at_random import draw_at_random, rounds_without_rematch
from core.draw.field import Entrant, Field
from core.limits import MAX_GAMES
from core.notice import Notice
from core.pairing import Pairing
from core.refusals import Invalid, TooFewTeams, WrongState
from core.round import Round
from core.tournament.tournament import Tournament


def draw(tournament: Tournament, seed: str, now: datetime) -> Tournament:
    """Draw afresh every round not started."""
    tournament.require_unfinished()
    if not _numbers_left(tournament):
        raise WrongState("Every round has started, so there is nothing left to draw.")
    check_field_size(tournament)
    for number, pairing in _pairings(tournament, seed).items():
        tournament = _with_pairing(tournament, number, pairing, seed, now)
    return tournament


def redraw(tournament: Tournament, now: datetime) -> Tournament:
    """Bring the rounds not started into line with who is playing. Before the first draw there are none."""
    seed = next((round.seed for round in reversed(tournament.rounds) if round.seed), None)
    if seed is None or tournament.finished:
        return tournament
    for number, pairing in _pairings(tournament, seed).items():
        drawn = tournament.find_round(number)
        if drawn is None or drawn.pairing != pairing:
            tournament = _with_pairing(tournament, number, pairing, seed, now)
    return tournament


def draw_warnings(tournament: Tournament) -> tuple[Notice, ...]:
    """One for each game still to come between teams that will have met by then."""
    if tournament.settings.stages[0].rematches:
        return ()
    coming = [round for round in tournament.rounds if not round.has_started]
    team = tournament.roster.team
    return tuple(
        Notice(
            "rematch",
            f"{team(match.ns).name} and {team(match.ew).name} meet again in round {coming[i].number}.",
        )
        for i, match in _field(tournament).rematches_in([round.pairing for round in coming])
    )


def _numbers_left(tournament: Tournament) -> range:
    return range(len(tournament.started_rounds) + 1, tournament.settings.rounds + 1)


def _field(tournament: Tournament) -> Field:
    entrants = tuple(Entrant(team.id) for team in tournament.active_teams)
    return Field(entrants, tuple(round.pairing for round in tournament.started_rounds))


def _pairings(tournament: Tournament, seed: str) -> dict[int, Pairing]:
    numbers, field = _numbers_left(tournament), _field(tournament)
    if not numbers:
        return {}
    games = sum(len(pairing.matches) for pairing in field.played) + len(field.entrants) // 2 * len(numbers)
    if games > MAX_GAMES:
        raise Invalid(
            f"That would make {games:,} games; a tournament holds {MAX_GAMES:,}. Play fewer rounds."
        )
    pairings = draw_at_random(field, len(numbers), seed, rematches=tournament.settings.stages[0].rematches)
    return dict(zip(numbers, pairings, strict=True))


def _with_pairing(
    tournament: Tournament, number: int, pairing: Pairing, seed: str, now: datetime
) -> Tournament:
    round = tournament.find_round(number) or Round(
        number, tournament.dropped_version, seed, pairing, tournament.settings.rules
    )
    return tournament.with_changed_round(replace(round, pairing=pairing, seed=seed), "round.drawn", now)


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
