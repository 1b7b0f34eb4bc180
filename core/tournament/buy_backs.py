"""Who may be given the ruling that keeps a beaten team in a double elimination, or in open play."""

from datetime import datetime

from core.refusals import WrongState
from core.round import Round
from core.stages.bracket import Part
from core.stages.knockout import Knockout
from core.stages.plan import StagePlan
from core.tournament.rulings import BuyBack
from core.tournament.tournament import TeamStatus, Tournament


def buy_back(tournament: Tournament, team: int, now: datetime) -> BuyBack:
    """The ruling's terms: for open play with `max_losses` if that is on or next, or else the knockout."""
    plan = tournament.called_stage or (None if tournament.finished else tournament.stage_to_pair)
    if plan and plan.stage.max_losses:
        _check_in_open_play(tournament, plan, team, now)
        return BuyBack(plan.number)
    check_buy_back(tournament, team)
    return BuyBack()


def _check_in_open_play(tournament: Tournament, plan: StagePlan, team: int, now: datetime) -> None:
    name, play = tournament.roster.team(team).name, tournament.open_play
    if tournament.rulings.departure(team):
        raise WrongState(f"{name} is {tournament.status_of(team)}, so it cannot buy back.")
    if plan.admitted is not None and team not in plan.admitted:
        raise WrongState(f"{name} cannot buy back: it is not in this stage.")
    if tournament.calling_stopped or (play and play.deadline.has_passed(now)):
        raise WrongState(f"{name} cannot buy back: no more games are being called.")


def check_buy_back(tournament: Tournament, team: int) -> None:
    """A team may also pay ahead, so that nobody need wait for its game to be entered."""
    knockout, name = tournament.knockout(), tournament.roster.team(team).name
    if not (knockout and knockout.plan.stage.buy_back):
        raise WrongState(
            "This tournament has no buy-backs now. "
            "They are a setting of a double elimination, and of open play with a limit on defeats."
        )
    tournament.require_unfinished()
    if tournament.rulings.has_bought_back(team):
        raise WrongState(f"{name} has already bought back, and a team may do so only once.")
    if tournament.rulings.departure(team):
        raise WrongState(f"{name} is {tournament.status_of(team)}, so it cannot buy back.")
    if tournament.status_of(team) is TeamStatus.ABSENT:
        raise WrongState(f"{name} is absent. Check it in first.")
    if knockout.started and team not in knockout.may_buy_back and (why := _why_not(knockout, team)):
        raise WrongState(f"{name} cannot buy back: {why}.")


def newly_beaten(before: Tournament, after: Tournament) -> list[int]:
    """Those that may buy back after a change, and could not before it."""
    if not after.settings.stages[-1].buy_back:
        return []
    was, now = before.knockout(), after.knockout()
    could = set(was.may_buy_back if was else ())
    return [team for team in now.may_buy_back if team not in could] if was and now else []


def check_no_loser_is_passed_over(tournament: Tournament, round: Round) -> None:
    """Closing this round and starting the next at a stroke would put its losers out unasked.

    Nothing is closed either, since a repeat of the same request would then go on to start the next round.
    """
    knockout = tournament.knockout()
    if not (knockout and knockout.plan.stage.buy_back and tournament.is_knockout(round.number)):
        return
    for team, game in round.pairing.by_team.items():
        match = knockout.match_of(game, round)
        if match and knockout.allows_buy_back(match.slot) and not tournament.rulings.has_bought_back(team):
            raise WrongState(
                f"Teams beaten in round {round.number} may buy back. "
                f"Close it, take any buy-backs, and then start round {round.number + 1}."
            )


def _why_not(knockout: Knockout, team: int) -> str | None:
    reached = [match for match in knockout.matches if team in match.teams and match.slot.part is Part.WINNERS]
    if not reached:
        return "it is not in the knockout"
    last = reached[-1]
    if last.winner == team and last.score:
        return "it is unbeaten, and a second final needs no buy-back"
    if not knockout.allows_buy_back(last.slot):
        return f"only a defeat up to the knockout's round {knockout.plan.stage.buy_back_until} allows that"
    if knockout.places.is_out(team) and knockout.plan.stage.is_called:
        return "its time to do so has run out"
    if knockout.places.is_out(team) or any(map(knockout.closes_buy_backs, knockout.started)):
        return "the round of its next game has started without it"
    return None
