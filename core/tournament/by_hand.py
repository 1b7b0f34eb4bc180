"""Pairing a whole round by hand, before it starts or while it is under way."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from core.limits import MAX_RESEATED, MAX_TABLE
from core.notice import Notice
from core.pairing import Pairing
from core.refusals import InvalidField, WrongState
from core.round import Round
from core.seats import Side
from core.stages.knockout import Knockout
from core.stages.plan import StagePlan
from core.tournament.called_bracket import first_misfit, follow_bracket
from core.tournament.drawing import cannot_draw, draw_warnings, redraw_after, round_to_pair
from core.tournament.entrants import corrected_round, entrants_for
from core.tournament.field import teams_in
from core.tournament.pooling import idle_in
from core.tournament.tournament import TeamStatus, Tournament


def pair_by_hand(tournament: Tournament, number: int, pairing: Pairing, now: datetime) -> Tournament:
    """The drawn rounds that follow are fitted to it. The caller reseats the games at `tables_to_reseat`."""
    tournament.require_planned(number)
    round = round_to_pair(tournament, number)
    if round.close:
        raise WrongState(f"Round {number} is closed.")
    tournament.require_unfinished()
    plan = tournament.span_of(number)
    if plan.stage.is_open_play:
        raise WrongState("Open play pairs teams as tables come free, so it cannot be paired by hand.")
    if not round.has_started and plan != tournament.stage_to_pair:
        raise WrongState(f"Round {number}'s stage can be paired once round {plan.first - 1} is closed.")
    entrants = entrants_for(tournament, plan, round, pairing)
    teams = [team.id for team in teams_in(tournament, plan)]
    if entrants != round.entrants:
        teams = sorted(tournament.playing.intersection(entrants))
    _check_tables(pairing)
    _check_sides(tournament, pairing)
    _check_teams(tournament, round, pairing, set(teams))
    _check_pools(tournament, plan, pairing)
    if plan.stage.is_knockout and plan.stage.is_called:
        return _with_called_bracket_entered(tournament, round, pairing, entrants, now)
    pairing = Pairing(tuple(sorted(pairing.matches, key=lambda match: match.table)), pairing.byes)
    if plan.stage.is_knockout and entrants != round.entrants:
        paired = replace(round, pairing=pairing, entrants=entrants)
    elif plan.stage.is_knockout and (knockout := tournament.knockout()):
        paired = _within_the_bracket(tournament, knockout, round, pairing)
    else:
        left_out = tuple(team for team in teams if team not in pairing.teams)
        paired = replace(round, pairing=pairing, seed=None, left_out=left_out, entrants=entrants)
    if round.has_started:
        used = {*round.vacated, *round.pairing.by_table}
        paired = replace(paired, vacated=tuple(sorted(used - pairing.by_table.keys())))
    if paired == tournament.find_round(number):
        return tournament
    return redraw_after(tournament.with_changed_round(paired, "round.drawn", now), number, now)


def tables_to_reseat(before: Round, pairing: Pairing) -> list[int]:
    """Those of a round under way that get other teams, or none."""
    if not before.has_started or before.is_in_called_knockout:
        return []
    tables = sorted({match.table for match in set(before.pairing.matches) ^ set(pairing.matches)})
    if len(tables) > MAX_RESEATED:
        raise InvalidField(
            "games",
            f"That changes {len(tables):,} tables. In mid-round, change at most {MAX_RESEATED} at a time.",
        )
    return tables


def by_hand_warnings(tournament: Tournament, number: int) -> tuple[Notice, ...]:
    idle = idle_in(tournament, number)
    left_out = (
        Notice(
            "left_out",
            tournament.settings.words(
                "{name} has no game or bye in round {number}, and scores nothing in it.",
                name=team.name,
                number=number,
            ),
            number,
            team=team.id,
        )
        for team in map(tournament.roster.team, tournament.round(number).left_out)
        if team.id not in idle
    )
    return (*left_out, *draw_warnings(tournament, number))


def _within_the_bracket(tournament: Tournament, knockout: Knockout, round: Round, pairing: Pairing) -> Round:
    """Games may change tables and sides. A round under way may also follow a corrected result."""
    if not tournament.find_round(round.number):
        if round.number == tournament.next_round and knockout.started:
            raise cannot_draw(tournament)
        raise WrongState(f"The bracket decides who meets in round {round.number}, which is not drawn yet.")
    if pairing.has_games_of(round.pairing):
        return replace(round, pairing=pairing)
    corrected = corrected_round(knockout, round)
    if corrected and pairing.has_games_of(corrected.pairing):
        return replace(corrected, pairing=pairing)
    raise InvalidField("games", "The bracket decides who meets, and who has a bye. Only tables can change.")


def _with_called_bracket_entered(
    tournament: Tournament, round: Round, pairing: Pairing, entrants: tuple[int, ...], now: datetime
) -> Tournament:
    """Its games' numbers and sides are the bracket's, so all that can change is who is in it."""
    if entrants == round.entrants:
        if round.pairing.teams and pairing.has_games_of(round.pairing):
            return tournament
        raise InvalidField("games", "The bracket decides who meets, and who has a bye.")
    entered = follow_bracket(tournament.with_round(replace(round, entrants=entrants)), now)
    if misfit := first_misfit(entered):
        names = tournament.roster.listed((misfit.ns, misfit.ew))
        raise WrongState(
            f"That would change the game between {names}, which has been called. "
            "If it has no hand, hold it back in the queue first."
        )
    return entered


def _check_tables(pairing: Pairing) -> None:
    taken = set()
    for place, match in enumerate(pairing.matches):
        if match.table > MAX_TABLE:
            raise InvalidField(f"games[{place}].table", f"Tables are numbered up to {MAX_TABLE:,}.")
        if match.table in taken:
            raise InvalidField(f"games[{place}].table", f"Table {match.table} has two games.")
        taken.add(match.table)


def _check_sides(tournament: Tournament, pairing: Pairing) -> None:
    is_individual = tournament.settings.is_individual
    for place, match in enumerate(pairing.matches):
        for side in Side:
            if (len(match.members(side)) > 1) != is_individual:
                wanted = "the ids of two partners, such as [1, 2]" if is_individual else "one team's id"
                raise InvalidField(f"games[{place}].{side}", f"In this tournament a side is {wanted}.")


def _check_teams(tournament: Tournament, round: Round, pairing: Pairing, in_stage: set[int]) -> None:
    placed, words = set(), tournament.settings.words
    for field, id in _places(pairing):
        if id not in tournament.roster.by_id:
            raise InvalidField(field, words("There is no team {id}.", id=id))
        name, status = tournament.roster.team(id).name, tournament.status_of(id)
        if id in placed:
            raise InvalidField(field, f"{name} is in this round twice.")
        if status is not TeamStatus.ACTIVE and not (id in in_stage or _stays_put(round, pairing, id)):
            who = "they" if tournament.settings.is_individual else "it"
            detail = "{name} is {status}, so {who} cannot be given a game or a bye."
            raise InvalidField(field, words(detail, name=name, status=status, who=who))
        if status is TeamStatus.ACTIVE and id not in in_stage:
            raise InvalidField(field, f"{name} is not in this stage.")
        placed.add(id)


def _check_pools(tournament: Tournament, plan: StagePlan, pairing: Pairing) -> None:
    pools = tournament.pools_in(plan)
    if plan.stage.pools and not pools:
        raise WrongState("The pools are not drawn yet. Draw them, and then change any round by hand.")
    for place, match in enumerate(pairing.matches):
        ns, ew = (tournament.roster.team(id).name for id in (match.ns, match.ew))
        if (one := pools.by_team.get(match.ns)) != (other := pools.by_team.get(match.ew)):
            raise InvalidField(
                f"games[{place}]", f"{ns} is in pool {one} and {ew} is in pool {other}. Pools play apart."
            )


def _stays_put(round: Round, pairing: Pairing, team: int) -> bool:
    """A team that has left in mid-round may keep the game or the bye that it had."""
    return team in round.pairing.teams and round.pairing.by_team.get(team) == pairing.by_team.get(team)


def _places(pairing: Pairing) -> Iterator[tuple[str, int]]:
    for place, match in enumerate(pairing.matches):
        for side in Side:
            yield from ((f"games[{place}].{side}", id) for id in match.members(side))
    for place, team in enumerate(pairing.byes):
        yield f"byes[{place}]", team
