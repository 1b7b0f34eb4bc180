"""Fit in as many first meetings as a bounded search can, at any size of field.

This is the hill climb that Dinitz and Stinson use for round robins. A step books one game and removes at
most one, so a schedule never gets worse. Steps go on until two waiting teams turn out not to have met.
"""

from core.draw.byes import Lap, draw_byes, laps
from core.draw.field import Field
from core.draw.lineup import Lineup
from core.draw.lots import Lots
from core.draw.redraw.partial_schedule import PartialSchedule

# Work is counted in steps, never in seconds, so that a slow machine makes the same draw as a fast one.
STEPS_IN_ALL = 40_000
STEPS_FOR_EACH_GAME = 50
ATTEMPTS = 20


def local_search(field: Field, rounds: int, lots: Lots) -> list[Lineup]:
    """The best of several attempts, since one can get stuck."""
    goal = _upper_bound(field, rounds)
    steps = min(STEPS_FOR_EACH_GAME * max(goal, 1), STEPS_IN_ALL)
    schedules = []
    for _ in range(min(STEPS_IN_ALL // steps, ATTEMPTS)):
        schedules.append(_attempt(field, rounds, goal, steps, lots))
        if schedules[-1].games == goal:
            break
    return max(schedules, key=lambda schedule: schedule.games).lineups()


def _upper_bound(field: Field, rounds: int) -> int:
    """No schedule has more first meetings: a team needs a round and a stranger for each."""
    strangers = {team: len(field.teams) - 1 - len(field.met[team]) for team in field.teams}
    games = dict.fromkeys(field.teams, rounds)
    for lap in laps(field, rounds):
        least_missed = sorted(lap.teams, key=lambda team: strangers[team] - games[team])
        for team in least_missed[: len(lap.rounds)]:
            games[team] -= 1
    return sum(min(games[team], strangers[team]) for team in field.teams) // 2


def _attempt(field: Field, rounds: int, goal: int, steps: int, lots: Lots) -> PartialSchedule:
    schedule = PartialSchedule(field, draw_byes(field, rounds, lots))
    for index in range(rounds):
        _book_strangers(schedule, index, lots)
    lap_of = {index: lap for lap in laps(field, rounds) for index in lap.rounds}
    for _ in range(steps):
        if schedule.games == goal:
            break
        index = lots.pick([index for index, waiting in enumerate(schedule.waiting) if waiting])
        _step(schedule, field, index, lap_of.get(index), lots)
    return schedule


def _book_strangers(schedule: PartialSchedule, index: int, lots: Lots) -> None:
    """Pair a round off from a shuffled line. In a large field this leaves next to nobody waiting."""
    line = lots.shuffled(sorted(schedule.waiting[index]))
    while line:
        team = line.pop()
        for place in reversed(range(len(line))):
            if schedule.are_strangers(team, line[place]):
                schedule.book(index, team, line.pop(place))
                break


def _step(schedule: PartialSchedule, field: Field, index: int, lap: Lap | None, lots: Lots) -> None:
    """One waiting team gets a stranger who is waiting too or, failing that, something at no loss."""
    waiting = sorted(schedule.waiting[index])
    team, bye = lots.pick(waiting), schedule.byes[index]
    choices = [other for other in waiting if schedule.are_strangers(team, other)]
    if not choices:
        choices += [other for other in waiting if schedule.are_booked(team, other)]
        choices += [other for other in field.teams if other != bye and schedule.are_strangers(team, other)]
        if bye is not None and lap and _is_due_a_bye(schedule, team, lap):
            choices.append(bye)
    if not choices:
        return
    other = lots.pick(choices)
    if other == bye:
        schedule.pass_bye(index, other, team)
    else:
        schedule.book(index, team, other)


def _is_due_a_bye(schedule: PartialSchedule, team: int, lap: Lap) -> bool:
    return team in lap.teams and all(schedule.byes[index] != team for index in lap.rounds)
