"""Changing a tournament's name and settings."""

from dataclasses import replace
from datetime import datetime

from core.events import TournamentEvent
from core.refusals import WrongState
from core.settings import Settings, Stage
from core.stages.hidden_rounds import check_hiding
from core.tournament.drawing import redraw, seated_again
from core.tournament.size import check_field_size
from core.tournament.tournament import Tournament
from core.tournament.visibility import Visibility


def amend(tournament: Tournament, name: str, settings: Settings, now: datetime) -> Tournament:
    if (name, settings) == (tournament.name, tournament.settings):
        return tournament
    if settings.entry != tournament.settings.entry and tournament.season:
        raise WrongState("This is a night of a season, so it keeps the season's `entry`.")
    if settings.entry != tournament.settings.entry and tournament.rounds:
        raise WrongState("A round has been drawn, so `entry` cannot change. Create another tournament.")
    amended = replace(tournament, name=name, settings=settings)
    amended = amended.announcing(TournamentEvent("tournament.changed", now))
    if settings.stages != tournament.settings.stages:
        amended = _restaged(tournament, amended, now)
    check_hiding(settings, tournament.started_rounds)
    return _with_waits_in_force(_with_rules_in_force(_with_hiding_in_force(tournament, amended, now)))


def reveal(tournament: Tournament, now: datetime) -> Tournament:
    settings = tournament.settings.model_copy(update={"hide_from_round": None})
    return amend(tournament, tournament.name, settings, now)


def _with_hiding_in_force(before: Tournament, after: Tournament, now: datetime) -> Tournament:
    """Announce a reveal, or give the next round its tables by lot if it has just become hidden."""
    was, public, number = Visibility.of(before), Visibility.of(after), after.next_round
    if was.hidden_from and not public.hidden_from:
        return after.announcing(TournamentEvent("tournament.revealed", now))
    if public.hides_round(number) and not was.hides_round(number) and _is_seated_by_rank(after, number):
        return seated_again(after, number, now)
    return after


def _is_seated_by_rank(tournament: Tournament, number: int) -> bool:
    round = tournament.find_round(number)
    if round is None or round.is_by_hand or number == 1:
        return False
    return tournament.span_of(number).stage.format.seats_by_rank


def _with_rules_in_force(tournament: Tournament) -> Tournament:
    for round in tournament.rounds:
        if not round.has_started and round.rules != (rules := tournament.rules_for(round.number)):
            tournament = tournament.with_round(replace(round, rules=rules, version=round.version + 1))
    return tournament


def _with_waits_in_force(tournament: Tournament) -> Tournament:
    """Unlike the rules, these make no game unlike another, so the open rounds take them up at once."""
    for round in tournament.open_rounds:
        if round.calling:
            stage = tournament.span_of(round.number).stage
            calling = replace(round.calling, seat_seconds=stage.seat_seconds, turn_seconds=stage.turn_seconds)
            if calling != round.calling:
                tournament = tournament.with_round(replace(round, calling=calling))
    return tournament


def _restaged(before: Tournament, tournament: Tournament, now: datetime) -> Tournament:
    tournament.require_unfinished()
    _check_bracket_kept(before, tournament.settings.stages[-1])
    planned, started = tournament.last_round, len(tournament.started_rounds)
    if planned < started:
        raise WrongState(f"Round {started} has started, so the tournament cannot end with round {planned}.")
    moved = (each for each in before.rounds if _place(before, each.number) != _place(tournament, each.number))
    first_moved = next(moved, None)
    if first_moved and first_moved.has_started:
        plan = before.span_of(first_moved.number)
        raise WrongState(
            f"Round {first_moved.number} has started as part of stage {plan.number} "
            f"({plan.stage.draw.replace('_', ' ')}). It must stay in that stage, "
            + before.settings.words("with the same draw, the same pools and the same number of teams.")
        )
    _check_calling_kept(before, tournament)
    if tournament.rounds:
        check_field_size(tournament)
    return redraw(tournament.without_rounds_after(first_moved.number - 1 if first_moved else planned), now)


def _check_calling_kept(before: Tournament, after: Tournament) -> None:
    """How many tables there are can always change, but not whether games are called to them."""
    if not (current := before.current_round):
        return
    was, stage = (each.span_of(current.number).stage for each in (before, after))
    if was.is_called == stage.is_called or not (current.is_open or was.is_knockout):
        return
    if was.is_called:
        raise WrongState("Games are being called to tables, so this stage must keep a number of `tables`.")
    if was.is_knockout:
        raise WrongState("This knockout has started round by round, so it cannot be given `tables`.")
    raise WrongState(f"Round {current.number} is under way. Close it before giving its stage `tables`.")


def _check_bracket_kept(before: Tournament, new: Stage) -> None:
    """A knockout under way keeps its matches, but the final's round can change until it starts."""
    knockout = before.knockout()
    if not (knockout and knockout.started and new.draw == knockout.plan.stage.draw):
        return
    fixed = {
        "best_of": "the length of its matches",
        "match_by": "how its matches are won",
        "consolation": "its consolation",
        "buy_back": "its buy-backs",
    }
    if knockout.current_round >= knockout.bracket.final_round:
        fixed |= {"final_best_of": "the length of its final", "third_place": "its match for third place"}
    for key, what in fixed.items():
        if getattr(new, key) != getattr(knockout.plan.stage, key):
            raise WrongState(
                f"Round {before.next_round - 1} of this knockout has started, so {what} cannot change."
            )


def _place(tournament: Tournament, number: int) -> tuple[object, ...]:
    """What a round's pairing takes for granted about its stage."""
    if number > tournament.last_round:
        return ()
    plan = tournament.span_of(number)
    return plan.number, plan.first, plan.stage.draw, plan.cut, plan.stage.pools, plan.stage.per_pool
