"""Whether an archive's parts agree, as the rest of the rules take for granted."""

from collections.abc import Sequence
from itertools import pairwise

from core.clock import Clock
from core.export.archive import Archive
from core.export.contradiction import Contradiction, are_distinct, require
from core.export.games import audit_games
from core.export.partners import audit_partners
from core.export.signups import audit_signups
from core.limits import MAX_GAMES
from core.refusals import InvalidField
from core.round import Round
from core.settings.stages import check_entry, check_stages
from core.stages.called_knockout import CalledKnockout
from core.stages.hidden_rounds import check_hiding
from core.stages.round_by_round import RoundByRound
from core.tournament.called_bracket import first_misfit
from core.tournament.roster import Roster, name_key
from core.tournament.rulings import RulingBook
from core.tournament.staff import Staff
from core.tournament.tournament import Tournament

_VOLUNTEERS_ROLES = ("scorer", "monitor")


def audit(archive: Archive) -> None:
    tournament = archive.tournament
    require(not tournament.news, "it holds events")
    ever_entered = _audit_roster(tournament.roster)
    require(are_distinct(tournament.closed_tables), "a table is closed twice")
    _audit_staff(archive.staff)
    _audit_settings(tournament)
    _audit_progress(tournament)
    _audit_stages(tournament, ever_entered)
    for round in tournament.rounds:
        _audit_pairing(round, tournament.roster, ever_entered)
        if round.clock:
            require(_is_sound(round.clock, round), f"round {round.number}'s clock contradicts itself")
    _audit_book(tournament.rulings, ever_entered, len(tournament.started_rounds))
    audit_partners(archive)
    if archive.signups:
        audit_signups(archive.signups, tournament, ever_entered)
    audit_games(archive, ever_entered)
    named = {entry.ruling for entry in archive.day_log} - {None}
    require(named <= {each.id for each in tournament.rulings.rulings}, "its log names a ruling that it lacks")


def _audit_roster(roster: Roster) -> set[int]:
    ids = [team.id for team in roster.teams] + [team.id for team in roster.deleted]
    require(are_distinct(ids), "two teams have the same id")
    require(max(ids, default=0) <= roster.last_id, "a team's id is above the last one given")
    require(are_distinct([name_key(team.name) for team in roster.teams]), "two teams have the same name")
    return set(ids)


def _audit_staff(staff: Staff) -> None:
    ids = [each.id for each in staff.volunteers]
    require(are_distinct(ids) and max(ids, default=0) <= staff.last_id, "the staff's ids are out of order")
    for each in staff.volunteers:
        require(each.role in _VOLUNTEERS_ROLES, f"member of staff {each.id} cannot have the role {each.role}")


def _audit_settings(tournament: Tournament) -> None:
    try:
        check_entry(tournament.settings.stages, tournament.settings.entry)
        check_stages(tournament.settings.stages)
        check_hiding(tournament.settings, tournament.started_rounds)
    except InvalidField as fault:
        raise Contradiction(fault.detail.rstrip(".")) from None


def _audit_stages(tournament: Tournament, ever_entered: set[int]) -> None:
    for round in tournament.rounds:
        for teams in (round.entrants, round.through, round.beaten):
            is_sound = are_distinct(teams) and ever_entered.issuperset(teams)
            require(is_sound, f"round {round.number}'s seeds or winners are not teams of the roster")
    _audit_pools(tournament, ever_entered)
    match knockout := tournament.knockout():
        case RoundByRound():
            _audit_bracket(knockout, tournament.rounds[knockout.plan.first - 1 :])
        case CalledKnockout():
            _audit_called_bracket(tournament, knockout)


def _audit_called_bracket(tournament: Tournament, knockout: CalledKnockout) -> None:
    for number, round in enumerate(tournament.rounds[knockout.plan.first - 1 :], knockout.plan.first):
        is_in_place = (round.number, round.bracket_round) == (number, knockout.round_due(number))
        is_called = round.has_started == bool(round.calling)
        require(is_in_place and is_called, f"round {round.number} does not fit its bracket")
    for offer in knockout.offers.values():
        is_sound = offer.slot in knockout.bracket.by_id and offer.team in tournament.roster.by_id
        require(is_sound, "a buy-back is offered after a match that is not in the bracket")
    require(not first_misfit(tournament), "a game does not fit its bracket")


def _audit_bracket(knockout: RoundByRound, rounds: Sequence[Round]) -> None:
    reached = 0
    for round in rounds:
        own = knockout.plan.bracket_round(round)
        fault = f"round {round.number} does not fit its bracket"
        require(reached <= own <= len(knockout.bracket.lengths), fault)
        if round.has_started and knockout.closes_buy_backs(round):
            continue
        due = knockout.pairing(own)
        if own == reached:
            # A later game of some matches. Corrections since may have changed which of them needed it.
            games = round.pairing.matches
            are_due = due and all(due.opponent_of(game.ns) == game.ew for game in games)
            require(are_due and not round.pairing.byes, fault)
        else:
            require(due and due.has_games_of(round.pairing), fault)
        reached = own


def _audit_pools(tournament: Tournament, ever_entered: set[int]) -> None:
    counts = {plan.first: plan.stage.pools for plan in tournament.plan}
    for round in tournament.rounds:
        teams = [team for pool in round.pools.members for team in pool]
        is_sound = are_distinct(teams) and ever_entered.issuperset(teams)
        is_due = len(round.pools.members) == (counts.get(round.number) or 0)
        require(is_sound and is_due, f"round {round.number}'s pools do not fit its stage and the roster")
        plan = tournament.span_of(round.number)
        if plan.stage.pools:
            pool_of = tournament.pools_in(plan).by_team
            are_apart = all(pool_of.get(game.ns) == pool_of.get(game.ew) for game in round.pairing.matches)
            require(
                are_apart and round.pairing.teams <= pool_of.keys(),
                f"round {round.number} does not fit its pools",
            )


def _audit_progress(tournament: Tournament) -> None:
    numbers = [round.number for round in tournament.rounds]
    require(all(a < b for a, b in pairwise(numbers)), "the rounds are out of order")
    require(max(numbers, default=0) <= tournament.last_round, "it has more rounds than its stages")
    games = sum(len(round.pairing.matches) for round in tournament.rounds)
    require(games <= MAX_GAMES, f"it has over {MAX_GAMES:,} games")
    started = tournament.started_rounds
    for place, round in enumerate(started, 1):
        require(round.number == place, f"round {round.number} has started, but round {place} has not")
    _audit_open_rounds(tournament)
    for round in tournament.rounds:
        has_marks = round.calling or round.ends_stage
        require(round.has_started or not has_marks, f"round {round.number} is only half started")
        require(round.has_started or not round.close, f"round {round.number} is closed, but never started")
        require(bool(round.close) == bool(round.results), f"round {round.number} is only half closed")
    if tournament.finished:
        is_over = started and all(round.close for round in tournament.rounds)
        require(is_over, "it has finished, but its rounds have not")


def _audit_open_rounds(tournament: Tournament) -> None:
    for round, following in pairwise(tournament.started_rounds):
        overlaps = (
            round.calling
            and following.is_open
            and following.number in tournament.span_of(round.number).rounds
        )
        require(round.close or overlaps, f"round {round.number} is open, but the next has started")
    for round in tournament.open_rounds:
        is_called = tournament.span_of(round.number).stage.is_called
        require(is_called == bool(round.calling), f"round {round.number} is not played as its stage is")
    pauses = {round.clock.paused for round in tournament.open_rounds if round.clock}
    require(len(pauses) < 2, "only some of its open rounds are paused")
    require(tournament.called_stage or not tournament.calling_stopped, "it has no calling to stop")


def _audit_pairing(round: Round, roster: Roster, ever_entered: set[int]) -> None:
    pairing, where = round.pairing, f"round {round.number}"
    teams = [*(team for match in pairing.matches for team in match.entrants), *pairing.byes]
    unknown = (set(teams) - roster.by_id.keys()) | (set(round.left_out) - ever_entered)
    require(not unknown, f"{where} names team {min(unknown, default=0)}, which is not in the roster")
    require(are_distinct(teams) and are_distinct(round.left_out), f"a team is in {where} twice")
    tables = [*(match.table for match in pairing.matches), *round.vacated]
    require(are_distinct(tables), f"a table is in {where} twice")


def _is_sound(clock: Clock, round: Round) -> bool:
    return (
        (clock.ends_at if clock.paused else clock.left) is None
        and clock.is_timed == (round.rules.seconds is not None and not round.calling)
        and clock.expiry_due in (None, clock.ends_at)
        and (clock.warning_due is None or clock.warning_due < (clock.expiry_due or clock.warning_due))
    )


def _audit_book(book: RulingBook, ever_entered: set[int], started: int) -> None:
    for place, ruling in enumerate(book.rulings, 1):
        require(ruling.id == place, f"ruling {ruling.id} is out of order")
        are_started = all(1 <= number <= started for number in ruling.rounds)
        require(are_started, f"ruling {place} is in no round that has started")
        if ruling.is_on_team or ruling.team is not None:
            require(ruling.team in ever_entered, f"ruling {place} is on a team that is not in the roster")
