"""Fit in as many first meetings as a bounded search can, at any size of field.

This is the hill climb that Dinitz and Stinson use for round robins. A step books one game and rubs out at
most one, so a plan never gets worse, and it wanders until two waiting teams turn out to be strangers.
"""

from core.draw.byes import Lap, draw_byes, laps
from core.draw.field import Field
from core.draw.lineup import Lineup
from core.draw.lots import Chance
from core.draw.redraw.partial_schedule import Plan

# Work is counted in steps, never in seconds, so that a slow machine makes the same draw as a fast one.
STEPS_IN_ALL = 40_000
STEPS_FOR_EACH_GAME = 50
ATTEMPTS = 20


def climb(field: Field, rounds: int, chance: Chance) -> list[Lineup]:
    """The best of several attempts, since one can wander into a corner."""
    goal = _ceiling(field, rounds)
    steps = min(STEPS_FOR_EACH_GAME * max(goal, 1), STEPS_IN_ALL)
    plans = []
    for _ in range(min(STEPS_IN_ALL // steps, ATTEMPTS)):
        plans.append(_attempt(field, rounds, goal, steps, chance))
        if plans[-1].games == goal:
            break
    return max(plans, key=lambda plan: plan.games).lineups()


def _ceiling(field: Field, rounds: int) -> int:
    """No plan has more first meetings: a team needs a round and a stranger for each."""
    strangers = {team: len(field.teams) - 1 - len(field.met[team]) for team in field.teams}
    games = dict.fromkeys(field.teams, rounds)
    for lap in laps(field, rounds):
        least_missed = sorted(lap.teams, key=lambda team: strangers[team] - games[team])
        for team in least_missed[: len(lap.rounds)]:
            games[team] -= 1
    return sum(min(games[team], strangers[team]) for team in field.teams) // 2


def _attempt(field: Field, rounds: int, goal: int, steps: int, chance: Chance) -> Plan:
    plan = Plan(field, draw_byes(field, rounds, chance))
    for index in range(rounds):
        _book_strangers(plan, index, chance)
    lap_of = {index: lap for lap in laps(field, rounds) for index in lap.rounds}
    for _ in range(steps):
        if plan.games == goal:
            break
        index = chance.pick([index for index, waiting in enumerate(plan.waiting) if waiting])
        _step(plan, field, index, lap_of.get(index), chance)
    return plan


def _book_strangers(plan: Plan, index: int, chance: Chance) -> None:
    """Pair a round off from a shuffled line. In a large field this leaves next to nobody waiting."""
    line = chance.shuffled(sorted(plan.waiting[index]))
    while line:
        team = line.pop()
        for place in reversed(range(len(line))):
            if plan.are_strangers(team, line[place]):
                plan.book(index, team, line.pop(place))
                break


def _step(plan: Plan, field: Field, index: int, lap: Lap | None, chance: Chance) -> None:
    """One waiting team gets a stranger who is waiting too or, failing that, something at no loss."""
    waiting = sorted(plan.waiting[index])
    team, bye = chance.pick(waiting), plan.byes[index]
    choices = [other for other in waiting if plan.are_strangers(team, other)]
    if not choices:
        choices += [other for other in waiting if plan.are_booked(team, other)]
        choices += [other for other in field.teams if other != bye and plan.are_strangers(team, other)]
        if bye is not None and lap and _is_due_a_bye(plan, team, lap):
            choices.append(bye)
    if not choices:
        return
    other = chance.pick(choices)
    if other == bye:
        plan.pass_bye(index, other, team)
    else:
        plan.book(index, team, other)


def _is_due_a_bye(plan: Plan, team: int, lap: Lap) -> bool:
    return team in lap.teams and all(plan.byes[index] != team for index in lap.rounds)
