"""What follows when a closed round's result, or anything else in the standings, is changed."""

from collections.abc import Iterator
from datetime import datetime

from core.notice import Notice
from core.stages.knockout import winner_of
from core.tournament.field import candidates
from core.tournament.lifecycle import move_on
from core.tournament.tournament import Tournament


def after_change(before: Tournament, changed: Tournament, now: datetime) -> tuple[Tournament, list[Notice]]:
    """Rounds not started follow the change. No started game does, so that is a warning."""
    after = move_on(changed, now)
    return after, [*_redrawn(changed, after), *_in_the_bracket(before, after), *_at_the_cut(before, after)]


def _redrawn(before: Tournament, after: Tournament) -> Iterator[Notice]:
    for old in before.rounds:
        new = after.find_round(old.number)
        if new is None:
            yield Notice("round_dropped", f"Round {old.number}, as it was drawn, will not be played.")
        elif new.pairing != old.pairing:
            yield Notice("round_redrawn", f"Round {old.number} is drawn again. Tell the tables.")


def _in_the_bracket(before: Tournament, after: Tournament) -> Iterator[Notice]:
    knockout = after.knockout()
    for old, new in zip(before.started_rounds, after.started_rounds, strict=True):
        if not (old.results and new.results and after.is_knockout(new.number)) or old.results is new.results:
            continue
        for match in new.pairing.matches:
            was, result = old.results.of(match), new.results.of(match)
            where = f"round {new.number} at table {match.table}"
            if (was.ns, was.ew, was.outcome) == (result.ns, result.ew, result.outcome):
                continue
            if knockout and (fed := knockout.fixed_by(new.number, match.ns)):
                yield Notice(
                    "next_round_started",
                    f"Round {fed.number} has started, so its games stand, whoever won in {where}.",
                )
            elif winner_of(result) is None:
                yield Notice("level_game", f"The game in {where} is now level, and needs a winner.")
            elif before.finished and winner_of(result) != winner_of(was):
                yield Notice("play_has_ended", f"The winner in {where} has changed. No more is played.")


def _at_the_cut(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """Compares the standings as they would have been when each stage was drawn."""
    for plan in after.plan[1:]:
        if not (plan.stage.selects and after.has_reached(plan)):
            continue
        then = (each.without_rounds_after(plan.first - 1) for each in (before, after))
        was, now = (
            [place.team.card.team for place in candidates(each, each.plan[plan.number - 1])] for each in then
        )
        if set(was) == set(now) and was[: plan.size] != now[: plan.size]:
            yield Notice(
                "stage_started",
                f"This changes the order after round {plan.first - 1}, "
                f"but round {plan.first} has started, so the teams and seeds of its stage stand.",
            )
