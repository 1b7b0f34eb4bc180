"""Which rounds, and which rulings, count towards a team's figures."""

from collections.abc import Iterator
from dataclasses import replace

from core.game.terms import Penalty
from core.stages.plan import StagePlan
from core.tournament.rulings import Ruling, RulingBook
from core.tournament.tournament import Tournament


def periods(tournament: Tournament) -> Iterator[tuple[StagePlan, range]]:
    """Each stage reached that starts from nothing, with the rounds that count from then until the next."""
    first, *later = tournament.plan
    fresh = [first, *(plan for plan in later if not plan.stage.carry and tournament.has_reached(plan))]
    ends = [*(plan.first for plan in fresh[1:]), tournament.last_round + 1]
    return ((plan, range(plan.first, end)) for plan, end in zip(fresh, ends, strict=True))


def rulings_in(tournament: Tournament, rounds: range) -> RulingBook:
    """Those that count with these rounds."""
    book = tournament.rulings
    if rounds.start == 1 and rounds.stop > tournament.last_round:
        return book
    on_teams = (ruling for ruling in book.rulings if ruling.is_on_team)
    return RulingBook(tuple(ruling for ruling in on_teams if _counts_with(tournament, ruling) in rounds))


def after_round(tournament: Tournament, number: int) -> Tournament:
    """As it stood before the next round started, but with its games as they have since been corrected.

    After round 0 is before any play.
    """
    following = tournament.find_round(number + 1)
    if not (following and following.clock):
        return tournament
    last = tournament.find_round(number)
    made = [each for each in tournament.rulings.rulings if not _is_later_penalty(each, number)]
    if not (last and last.is_open):
        # Where rounds overlap, the next starts before this one closes.
        started = following.clock.started_at
        until = max(last.close.at, started) if last and last.close else started
        made = [each for each in made if each.stamp.at <= until or _corrects(each, number)]
    return replace(tournament.without_rounds_after(number), rulings=RulingBook(tuple(made)), finished=False)


def _is_later_penalty(ruling: Ruling, last_round: int) -> bool:
    return isinstance(ruling.terms, Penalty) and (ruling.round or 0) > last_round


def _corrects(ruling: Ruling, last_round: int) -> bool:
    """A penalty on one partner corrects its game as one on a side does, but is paid from the book."""
    is_on_one = isinstance(ruling.terms, Penalty) and ruling.terms.member and not ruling.takes_team_out
    return bool(is_on_one and ruling.round and ruling.round <= last_round)


def _counts_with(tournament: Tournament, ruling: Ruling) -> int:
    """The latest round to have started when it was made, of the stages that its team was in."""
    its_stages = (plan for plan in tournament.plan if plan.admitted is None or ruling.team in plan.admitted)
    last = max((plan.last for plan in its_stages), default=1)
    rounds = reversed(tournament.rounds[:last])
    return next((each.number for each in rounds if each.clock and each.clock.started_at < ruling.stamp.at), 1)
