"""Warnings for teams that ought to have a seat in a stage that has started, and have none."""

from collections.abc import Iterator

from core.notice import Notice
from core.stages.plan import StagePlan
from core.tournament.entrants import order_at_the_cut, teams_to_challenge, wrong_side_of_the_cut
from core.tournament.tournament import Tournament


def cut_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    for plan in after.plan[1:]:
        if not (plan.stage.selects and before.has_reached(plan)):
            continue
        was, now = (order_at_the_cut(each, plan) for each in (before, after))
        if set(was) != set(now) or was[: plan.size] == now[: plan.size]:
            continue
        missed, lucky = wrong_side_of_the_cut(after, plan, now)
        yield Notice(
            "stage_started",
            f"This changes the order after round {plan.first - 1}, "
            f"but round {plan.first} has started, so its teams and seeds stay as they were drawn.",
            plan.first,
        )
        for team in missed if after.round(plan.first).is_open else ():
            yield Notice(
                "cut_changed",
                f"{after.roster.team(team).name} now makes the cut, ahead of {after.roster.listed(lucky)}. "
                f"Pair round {plan.first} by hand to seat it, if that game has no hand yet.",
                plan.first,
                team=team,
            )


def arrival_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """Of teams just entered, checked in or let back in."""
    is_same_field = before.roster is after.roster and before.rulings is after.rulings
    if is_same_field or after.finished or not (current := after.current_round):
        return
    if not (arrivals := sorted(after.playing - before.playing)):
        return
    plan = after.span_of(current.number if current.is_open else after.next_round)
    challenged, placed = teams_to_challenge(after, plan), _teams_with_a_place(after, plan)
    for team in arrivals:
        name = after.roster.team(team).name
        if team in placed:
            continue
        if challenged and team not in current.entrants:
            yield Notice(
                "can_be_seated",
                f"The knockout has started without {name}. To let it play, pair round {plan.first} by hand, "
                f"and seat it against a team with a bye: {after.roster.listed(challenged, 'or')}.",
                plan.first,
                team=team,
            )
        else:
            yield Notice("cannot_play", f"{name} cannot play: {_why_not(plan, current.number)}.", team=team)


def _teams_with_a_place(tournament: Tournament, plan: StagePlan) -> frozenset[int]:
    """Those that have a game or a bye to come in the stage, or may yet be drawn one."""
    admitted = tournament.playing if plan.admitted is None else plan.admitted
    if not tournament.has_reached(plan):
        return admitted
    if plan.stage.is_knockout and (knockout := tournament.knockout()):
        return frozenset(team for team in admitted if not knockout.is_out(team))
    rounds = [tournament.find_round(number) for number in plan.rounds]
    if not all(rounds):
        return admitted
    return frozenset().union(*(round.pairing.teams for round in rounds if round and not round.close))


def _why_not(plan: StagePlan, current: int) -> str:
    if plan.stage.is_knockout:
        return "the knockout has no place for it"
    rounds = f"round {current}" if current == plan.last else f"any round up to round {plan.last}"
    if plan.admitted is not None:
        return f"the teams that qualified are already chosen, so it has no game in {rounds}"
    return f"the draw has no game for it in {rounds}"
