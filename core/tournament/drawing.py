"""Drawing a tournament's rounds, and drawing them again when the field or the standings change."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from core.draw.individual.by_hand import keep_seats
from core.notice import Notice
from core.pairing import Pairing
from core.refusals import WrongState
from core.round import Round
from core.settings import Stage
from core.stages.match_score import winner_of
from core.stages.plan import StagePlan
from core.stages.pool_play import keep_in_pools, pair_stage
from core.stages.pools import Pools
from core.stages.round_by_round import RoundByRound
from core.stages.seeding import seed_by_lot
from core.stages.stage_format import DrawRequest, Reach
from core.tournament.called_bracket import follow_bracket
from core.tournament.cut import cut_for, seeds_from
from core.tournament.field import field_of, seeds_given, standing_in, teams_in
from core.tournament.pairing_warnings import warnings_from
from core.tournament.pooling import pools_for, with_pools_settled
from core.tournament.size import check_field_size, check_limits
from core.tournament.tournament import Tournament
from core.tournament.visibility import Visibility


def draw(tournament: Tournament, seed: str, now: datetime) -> Tournament:
    """Draw afresh every round not started that can be drawn now, even one paired by hand."""
    tournament.require_unfinished()
    if tournament.is_in_called_knockout:
        raise WrongState("The knockout has started, and each of its games is drawn when its teams are known.")
    if tournament.next_round > tournament.last_round:
        raise WrongState("Every round has started, so there is nothing left to draw.")
    return _drawn_afresh(tournament, drawable(tournament), seed, now)


def draw_undrawn(tournament: Tournament, seed: str, now: datetime) -> Tournament:
    """Draw the rounds that have no pairing, around those that have."""
    return _drawn_afresh(tournament, undrawn(tournament), seed, now)


def undrawn(tournament: Tournament) -> list[int]:
    """The rounds that could be drawn now, and are not."""
    return [number for number in drawable(tournament) if tournament.find_round(number) is None]


def drawable(tournament: Tournament) -> range:
    plan, following = tournament.stage_to_pair, tournament.next_round
    reach = plan.stage.format.reach if plan else Reach.NOTHING
    if plan and reach is Reach.WHOLE_STAGE:
        return range(following, plan.last + 1)
    has_to_wait = tournament.open_rounds or tournament.is_in_called_knockout
    return range(following, following + (reach is Reach.NEXT_ROUND and not has_to_wait))


def redraw(tournament: Tournament, now: datetime) -> Tournament:
    """Bring the rounds not started into line with who is playing, changing few games."""
    if tournament.finished or not tournament.rounds:
        return tournament
    check_limits(tournament, _to_fit(tournament, 0))
    return _brought_into_line(tournament, now)


def follow_results(tournament: Tournament, now: datetime) -> Tournament:
    """Draw what the results now allow, and draw again what was drawn from other results."""
    plan = tournament.stage_to_pair
    is_due = tournament.is_in_called_knockout or (
        plan and tournament.current_round and _goes_by_results(plan)
    )
    if tournament.finished or not is_due:
        return tournament
    return _brought_into_line(tournament, now)


def redraw_after(tournament: Tournament, last_kept: int, now: datetime) -> Tournament:
    """Fit the later rounds, bar those paired by hand, to all the others."""
    check_limits(tournament, _to_fit(tournament, last_kept))
    return _fitted(tournament, last_kept, now)


def seated_again(tournament: Tournament, number: int, now: datetime) -> Tournament:
    """Draw that round again from the same seed and standings, keeping none of its tables."""
    blank = replace(tournament.round(number), pairing=Pairing())
    return _fitted(tournament.with_round(blank), number - 1, now)


def draw_warnings(tournament: Tournament, first: int | None = None) -> tuple[Notice, ...]:
    """Of the rounds from `first` on: by default, those not started."""
    return warnings_from(tournament, first or tournament.next_round)


def next_warnings(tournament: Tournament) -> tuple[Notice, ...]:
    """Of a draw that the results have made, since no request for it has been answered with them."""
    plan = tournament.stage_to_pair
    return draw_warnings(tournament) if plan and _goes_by_results(plan) else ()


def round_to_pair(tournament: Tournament, number: int) -> Round:
    """The round, or a blank one if it has not been drawn."""
    return tournament.find_round(number) or Round(
        number, tournament.dropped_version, None, Pairing(), tournament.rules_for(number)
    )


def cannot_draw(tournament: Tournament) -> WrongState:
    """Why the next round has no pairing."""
    number = tournament.next_round
    if tournament.span_of(number).stage.format.reach is Reach.NOTHING:
        return WrongState(f"Round {number} is paired by hand. Pair it before starting it.")
    if tournament.open_rounds:
        return WrongState(f"Round {number} depends on the results of round {number - 1}. Close that first.")
    knockout = tournament.knockout()
    scores = (match.score for match in reversed(knockout.matches if knockout else ()) if match.winner is None)
    level = (score.level_game.round.number for score in scores if score and score.level_game)
    return WrongState(
        f"A game of round {next(level, number - 1)} is level. Correct it, so that it has a winner."
    )


def _drawn_afresh(tournament: Tournament, numbers: Sequence[int], seed: str, now: datetime) -> Tournament:
    check_field_size(tournament)
    check_limits(tournament, numbers)
    tournament = _paired(tournament, numbers, seed, now, afresh=True)
    if not (numbers and tournament.find_round(numbers[0])):
        raise cannot_draw(tournament)
    return tournament


def _brought_into_line(tournament: Tournament, now: datetime) -> Tournament:
    if tournament.is_in_called_knockout:
        return follow_bracket(tournament, now)
    tournament = with_pools_settled(tournament)
    plan = tournament.stage_to_pair
    tournament = tournament.without_rounds_after(plan.last if plan else tournament.next_round - 1)
    if plan is None:
        return tournament
    pools = _pools(tournament, plan)
    mark = _mark(tournament, plan, pools)
    coming = [round for round in tournament.rounds if not round.has_started]
    is_whole = not _goes_by_results(plan) or all(map(tournament.find_round, drawable(tournament)))
    if coming and is_whole and all(round.drawn_for == mark for round in coming):
        return tournament
    for round in coming:
        if round.is_by_hand:
            tournament = _with_hand_pairing_kept(tournament, plan, pools, round, now)
    return _fitted(tournament, 0, now)


def _pools(tournament: Tournament, plan: StagePlan) -> Pools:
    return pools_for(tournament, plan, _seed(tournament) or "")


def _fitted(tournament: Tournament, last_kept: int, now: datetime) -> Tournament:
    return _paired(tournament, _to_fit(tournament, last_kept), _seed(tournament) or "", now, afresh=False)


def _to_fit(tournament: Tournament, last_kept: int) -> list[int]:
    by_hand = {round.number for round in tournament.rounds if round.is_by_hand}
    numbers = drawable(tournament) if _seed(tournament) else ()
    return [each for each in numbers if each > last_kept and each not in by_hand]


def _seed(tournament: Tournament) -> str | None:
    """The latest used. A first draw waits to be asked for, unless the results call for it."""
    plan = tournament.stage_to_pair
    unasked = tournament.id if plan and tournament.current_round and _goes_by_results(plan) else None
    return next((round.seed for round in reversed(tournament.rounds) if round.seed), unasked)


def _paired(
    tournament: Tournament, numbers: Sequence[int], seed: str, now: datetime, *, afresh: bool
) -> Tournament:
    if (plan := tournament.stage_to_pair) is None:
        return tournament
    entrants = _entrants(tournament, plan, numbers, seed, afresh)
    rounds = [round_to_pair(tournament, number) for number in numbers]
    is_all_new = afresh and _is_all_drawn(tournament, plan, numbers)
    pools = pools_for(tournament, plan, seed, afresh=True) if is_all_new else _pools(tournament, plan)
    pairings = pair_stage(_request(tournament, rounds, entrants, seed, afresh), pools) if rounds else ()
    for round, pairing in zip(rounds, pairings, strict=False):
        placed = _in_the_bracket(tournament, plan, round)
        if afresh or round.seed is None or round.pairing != pairing or placed is not round:
            drawn = replace(placed, pairing=pairing, seed=seed, left_out=())
            tournament = tournament.with_changed_round(drawn, "round.drawn", now)
    if len(pairings) < len(rounds):
        tournament = tournament.without_rounds_after(numbers[len(pairings)] - 1)
    return _marked(tournament, plan, entrants, pools)


def _is_all_drawn(tournament: Tournament, plan: StagePlan, numbers: Sequence[int]) -> bool:
    """Whether drawing these rounds leaves none of the stage's as it was."""
    return all(round.number in numbers for round in tournament.rounds if round.number in plan.rounds)


def _in_the_bracket(tournament: Tournament, plan: StagePlan, round: Round) -> Round:
    """A correction or a change in the field can turn the next round into the final's first, or back."""
    knockout = _knockout(tournament, plan)
    due = knockout.next_round if knockout else None
    if not due:
        return round
    rules = tournament.rules_for(round.number)
    if round.seed and due == plan.bracket_round(round) and (not plan.stage.final or rules == round.rules):
        return round
    return replace(round, bracket_round=due, rules=rules)


def _request(
    tournament: Tournament, rounds: Sequence[Round], entrants: Sequence[int], seed: str, afresh: bool
) -> DrawRequest:
    plan = tournament.span_of(rounds[0].number)
    pairings = {round.number: round.pairing for round in rounds}
    knockout = _knockout(tournament, plan)
    return DrawRequest(
        stage=plan.stage,
        field=field_of(tournament, plan, pairings),
        seed=seed,
        rounds=pairings,
        is_afresh=afresh or (plan.number > 1 and not any(round.pairing.teams for round in rounds)),
        standing=lambda: standing_in(tournament, plan),
        knockout=knockout and replace(knockout, seeds=entrants),
        opening=round_to_pair(tournament, plan.first),
        previous=tournament.find_round(rounds[0].number - 1) if rounds[0].number > plan.first else None,
        is_hidden=Visibility.of(tournament).hides_round(rounds[0].number),
    )


def _entrants(
    tournament: Tournament, plan: StagePlan, numbers: Sequence[int], seed: str, afresh: bool
) -> tuple[int, ...]:
    """Top seed first. A stage that is open to all, and has a set number of rounds, keeps no list."""
    opening = round_to_pair(tournament, plan.first)
    if opening.has_started or (plan.stage.rounds and not plan.stage.selects):
        return opening.entrants
    if plan.stage.is_knockout and plan.first not in numbers:
        return opening.entrants
    if plan.number == 1 and plan.stage.is_knockout:
        before = () if afresh else opening.entrants
        return seed_by_lot(field_of(tournament, plan), seed, before, seeds_given(tournament))
    return tuple(seeds_from(tournament, plan, cut_for(tournament, plan)))


def _with_hand_pairing_kept(
    tournament: Tournament, plan: StagePlan, pools: Pools, round: Round, now: datetime
) -> Tournament:
    # Drawn rounds to come are about to be fitted to this one, so they have no say in it.
    drawn = {other.number for other in tournament.rounds if not (other.has_started or other.is_by_hand)}
    field = field_of(tournament, plan, {round.number, *drawn}, without=set(round.left_out))
    if tournament.settings.is_individual:
        pairing = keep_seats(field, round.pairing, f"round {round.number}")
    else:
        pairing = keep_in_pools(field, pools, round.pairing, f"round {round.number}")
    if pairing == round.pairing:
        return tournament
    return tournament.with_changed_round(replace(round, pairing=pairing), "round.drawn", now)


def _goes_by_results(plan: StagePlan) -> bool:
    return plan.number > 1 or plan.stage.format.reach is Reach.NEXT_ROUND


def _mark(tournament: Tournament, plan: StagePlan, pools: Pools) -> str:
    """Changes only with what a draw depends on, since a search run twice could move games for no cause.

    It is stored with each round. If its value changed for the same settings, stored draws would be repaired.
    """
    teams = [(team.id, team.group, team.fixed_table) for team in teams_in(tournament, plan)]
    basis: tuple[object, ...] = (plan.stage.rounds, plan.stage.rematches, teams)
    latest = tournament.current_round
    if latest and latest.results and plan.stage.format.reach is Reach.NEXT_ROUND:
        basis += (standing_in(tournament, plan), list(map(winner_of, latest.results.games)))
    if through := _through(tournament, plan):
        basis += (through,)
    if pools:
        basis += (pools.members,)
    if plan.stage.is_knockout and not latest and (seeds := seeds_given(tournament)):
        basis += (seeds,)
    if _has_knockout_options(plan.stage) and (knockout := _knockout(tournament, plan)) and knockout.started:
        basis += (knockout.next_round, knockout.next_pairing)
    if plan.stage.is_knockout and plan.stage.is_called:
        basis += ("numbered by slot",)
    return sha256(ascii(basis).encode()).hexdigest()[:16]


def _knockout(tournament: Tournament, plan: StagePlan) -> RoundByRound | None:
    """A called knockout is one too, until it starts."""
    knockout = tournament.knockout() if plan.stage.is_knockout else None
    return knockout if isinstance(knockout, RoundByRound) else None


def _has_knockout_options(stage: Stage) -> bool:
    is_longer = max(stage.best_of, stage.final_best_of) > 1
    return is_longer or stage.third_place or stage.consolation or stage.buy_back


def _through(tournament: Tournament, plan: StagePlan) -> tuple[int, ...]:
    knockout = _knockout(tournament, plan)
    return knockout.through if knockout and knockout.started else ()


def _marked(tournament: Tournament, plan: StagePlan, entrants: tuple[int, ...], pools: Pools) -> Tournament:
    """Note on each round to come what it was drawn from."""
    mark, through = _mark(tournament, plan, pools), _through(tournament, plan)

    def marked(round: Round) -> Round:
        listed, pooled = (entrants, pools) if round.number == plan.first else ((), Pools())
        return replace(round, drawn_for=mark, entrants=listed, through=through, pools=pooled)

    rounds = (round if round.has_started else marked(round) for round in tournament.rounds)
    return replace(tournament, rounds=tuple(rounds))
