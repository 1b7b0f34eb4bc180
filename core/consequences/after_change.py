"""Compares a tournament before and after any write."""

from collections.abc import Container, Iterator
from datetime import datetime
from itertools import zip_longest

from core.calling.warnings import table_warnings
from core.consequences.bracket import buy_back_warnings, games_taken_away
from core.consequences.results import result_warnings, title_warnings
from core.consequences.seats import arrival_warnings, cut_warnings, seeding_warnings
from core.notice import Notice
from core.round import Round
from core.tournament.lifecycle import keep_going, move_on, reopened_if_due
from core.tournament.tournament import Tournament


def after_change(before: Tournament, changed: Tournament, now: datetime) -> tuple[Tournament, list[Notice]]:
    """Rounds not started follow the change. No started game does, so that is a warning."""
    after, warnings = changed, []
    is_about_teams = before.roster is not changed.roster or before.rulings is not changed.rulings
    if _may_move_the_standings(before, changed):
        after = move_on(reopened_if_due(before, changed, now), now)
        warnings = [*result_warnings(before, after), *cut_warnings(before, after), *_ended(changed, after)]
        warnings += title_warnings(before, after) if is_about_teams else ()
    if is_about_teams:
        warnings += arrival_warnings(before, after)
    warnings += [*seeding_warnings(before, after), *buy_back_warnings(before, after)]
    return keep_going(after, now), [*warnings, *table_warnings(before, after)]


def _may_move_the_standings(before: Tournament, after: Tournament) -> bool:
    """Ranking a large field is slow, so the clock and the open round's games are let through without it."""
    rounds = zip(before.rounds, after.rounds, strict=False)
    rulings = zip_longest(before.rulings.rulings, after.rulings.rulings)
    return (
        before.settings != after.settings
        or (before.playing != after.playing and (before.finished or after.is_knockout(after.next_round - 1)))
        or any(_is_corrected(old, new) for old, new in rounds)
        or any(old is not new and (new.is_on_team or new.takes_team_out) for old, new in rulings)
    )


def _is_corrected(old: Round, new: Round) -> bool:
    if old.results:
        return old.results is not new.results
    return new.is_in_called_knockout and old.noted is not new.noted and not new.drawn_for


def redraw_warnings(before: Tournament, after: Tournament, named: Container[int]) -> Iterator[Notice]:
    if before.is_in_called_knockout:
        yield from games_taken_away(before, after)
        return
    for old in before.rounds:
        number, new = old.number, after.find_round(old.number)
        if number in named:
            continue
        if new is None:
            yield Notice("round_dropped", f"Round {number}, as it was drawn, will not be played.", number)
        elif new.pairing is not old.pairing and new.pairing != old.pairing:
            advice = "" if after.is_called(new) else " Tell the tables."
            yield Notice("round_redrawn", f"Round {number} is drawn again.{advice}", number)


def _ended(before: Tournament, after: Tournament) -> Iterator[Notice]:
    if after.finished and not before.finished:
        yield Notice("tournament_finished", "No game is left to play, so the tournament has finished.")
    elif before.finished and not after.finished:
        detail = "The title is no longer settled, so the tournament is open again."
        yield Notice("tournament_reopened", detail, after.next_round)
