"""Warnings for teams that ought to have a seat in a stage that has started, and have none."""

from collections.abc import Iterator

from core.notice import Notice
from core.pairing import Pairing
from core.phrases import some_of
from core.round import Round
from core.stages.plan import StagePlan
from core.tournament.entrants import (
    corrected_round,
    order_at_the_cut,
    teams_with_spare_byes,
    wrong_side_of_the_cut,
)
from core.tournament.tournament import Tournament


def cut_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    for plan in after.plan[1:]:
        if not (plan.stage.selects and before.has_reached(plan)):
            continue
        was, now = (order_at_the_cut(each, plan) for each in (before, after))
        if set(was) != set(now) or was[: plan.size] == now[: plan.size]:
            continue
        missed, below_cut = wrong_side_of_the_cut(after, plan, now)
        yield Notice(
            "stage_started",
            after.settings.words(
                f"This changes the order after round {plan.first - 1}, "
                f"but round {plan.first} has started, so its teams and seeds stay as they were drawn."
            ),
            plan.first,
        )
        for team in missed if after.round(plan.first).is_open else ():
            yield Notice(
                "cut_changed",
                f"{after.roster.team(team).name} now makes the cut, "
                f"ahead of {after.roster.listed(below_cut)}. "
                + after.settings.words(
                    "Pair round {round} by hand to seat {it}, if that game has no hand yet.", round=plan.first
                ),
                plan.first,
                team=team,
            )


def arrival_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """Of teams just entered, checked in or let back in."""
    if after.finished or not (current := after.current_round):
        return
    if not (arrivals := after.playing - before.playing):
        return
    plan = after.span_of(current.number if current.is_open else after.next_round)
    opponents, due = teams_with_spare_byes(after, plan), _due_pairing(after, plan)
    for team in sorted(arrivals - _teams_with_a_place(after, plan)):
        if opponents and team not in current.entrants:
            yield _late_for_the_knockout(after, current, team, opponents)
        elif due and team in due.teams:
            yield _back_in_the_knockout(after, current, team, due.opponent_of(team))
        else:
            yield _cannot_play(after, team, _why_not(plan, current.number))
    if current.calling and not plan.stage.format.follows_games:
        for team in sorted(arrivals if plan.admitted is None else arrivals & plan.admitted):
            yield from _late_for_open_rounds(after, plan, team)


def seeding_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """Of the other teams, when one is given a seat in a knockout's first round."""
    old, new = (next(iter(each.open_rounds), None) for each in (before, after))
    if not (old and new and old.number == new.number and old.entrants != new.entrants):
        return
    if not (plan := after.span_of(new.number)).stage.is_knockout:
        return
    seeds = {team: seed for seed, team in enumerate(old.entrants, 1)}
    for seed, team in enumerate(new.entrants, 1):
        if seeds.get(team, seed) != seed:
            detail = (
                f"{after.roster.team(team).name} was seed {seeds[team]} and is now seed {seed}, "
                "so it may meet other teams in later rounds."
            )
            yield Notice("seed_changed", detail, new.number, team=team)
    if teams_with_spare_byes(before, plan) and not teams_with_spare_byes(after, plan):
        for team in sorted(after.playing.difference(new.entrants)):
            yield _cannot_play(after, team, _why_not(plan, new.number))


def _late_for_open_rounds(tournament: Tournament, plan: StagePlan, team: int) -> Iterator[Notice]:
    """A round opens with its first call, so it can have opened long before most of it is played."""
    missed = [round for round in tournament.open_rounds if team not in round.pairing.teams]
    if not missed:
        return
    rounds = f"round{'s' * (len(missed) > 1)} {some_of([round.number for round in missed])}"
    detail = f"{tournament.roster.team(team).name} has no game in {rounds}, already started."
    if tournament.settings.is_individual:
        remedy = _with_those_sitting_out(tournament, missed)
    else:
        remedy = _against_a_bye(tournament, plan, team, missed)
    yield Notice("can_be_seated" if remedy else "rounds_missed", detail + remedy, missed[0].number, team=team)


def _with_those_sitting_out(tournament: Tournament, missed: list[Round]) -> str:
    rounds = [
        f"round {round.number}"
        for round in missed
        if len(tournament.playing.difference(round.pairing.by_team)) >= tournament.settings.per_game
    ]
    return f" Pair by hand can make up a four with those who sit out {some_of(rounds)}." if rounds else ""


def _against_a_bye(tournament: Tournament, plan: StagePlan, team: int, missed: list[Round]) -> str:
    roster, pools = tournament.roster, tournament.pools_in(plan).by_team
    byes = [
        f"{roster.team(other).name} in round {round.number}"
        for round in missed
        for other in round.pairing.byes
        if other in tournament.playing and pools.get(other) == pools.get(team)
    ]
    return f" Pair by hand can seat it against a team with a bye: {some_of(byes)}." if byes else ""


def _late_for_the_knockout(tournament: Tournament, round: Round, team: int, opponents: list[int]) -> Notice:
    roster, late = tournament.roster, len(tournament.playing.difference(round.entrants))
    detail = (
        f"The knockout has started without {roster.team(team).name}. "
        f"To let it play, pair round {round.number} by hand, "
        f"and seat it against a team with a bye: {roster.listed(opponents, 'or')}."
    )
    if late > len(opponents):
        detail += f" There is room for only {len(opponents)} of the {late} late teams."
    return Notice("can_be_seated", detail, round.number, team=team)


def _back_in_the_knockout(tournament: Tournament, round: Round, team: int, opponent: int | None) -> Notice:
    if opponent is None or opponent not in round.pairing.byes:
        why = f"round {round.number} has started without it. Pair by hand can give it back its place"
        return _cannot_play(tournament, team, why)
    name, other = (tournament.roster.team(each).name for each in (team, opponent))
    detail = (
        f"Round {round.number} has started without {name}. "
        f"To let it play, use Pair by hand, and seat it against {other}, which has a bye."
    )
    return Notice("can_be_seated", detail, round.number, team=team)


def _cannot_play(tournament: Tournament, team: int, why: str) -> Notice:
    name = tournament.roster.team(team).name
    return Notice("cannot_play", f"{name} cannot play: {tournament.settings.words(why)}.", team=team)


def _due_pairing(tournament: Tournament, plan: StagePlan) -> Pairing | None:
    """What a knockout's round under way, after its first, may be paired by hand as."""
    knockout, round = tournament.knockout(), tournament.current_round
    if not (knockout and round and round.is_open and plan.stage.is_knockout and round.number > plan.first):
        return None
    corrected = corrected_round(knockout, round)
    return corrected.pairing if corrected else None


def _teams_with_a_place(tournament: Tournament, plan: StagePlan) -> frozenset[int]:
    """Those that have a game or a bye to come in the stage, or may yet be drawn one."""
    admitted = tournament.playing if plan.admitted is None else plan.admitted
    if plan.stage.is_open_play or not tournament.has_reached(plan):
        return admitted
    if plan.stage.is_knockout and (knockout := tournament.knockout()):
        return frozenset(team for team in admitted if not knockout.places.is_out(team))
    rounds = [tournament.find_round(number) for number in plan.rounds]
    if not all(rounds):
        return admitted
    return frozenset().union(*(round.pairing.teams for round in rounds if round and not round.close))


def _why_not(plan: StagePlan, current: int) -> str:
    if plan.stage.is_knockout:
        return "the knockout has no place for it"
    rounds = f"round {current}" if current == plan.last else f"any round up to round {plan.last}"
    if plan.admitted is not None:
        return f"the teams that qualified are already chosen, so {{it_has}} no game in {rounds}"
    return f"the draw has no game for {{it}} in {rounds}"
