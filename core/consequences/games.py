"""Warnings for what a change does to one game, or fails to do. Every hand loads this, so it stays light."""

from collections.abc import Iterator

from core.game.game import Game
from core.game.log import Ruled
from core.game.sheet import add_up
from core.game.terms import Forfeit, PaperResult, Penalty
from core.notice import Notice
from core.seats import Side
from core.tournament.leavers import forfeits_of_leavers
from core.tournament.tournament import Tournament


def game_warnings(tournament: Tournament, before: Game, after: Game) -> tuple[Notice, ...]:
    if not (before.record.rulings or after.record.rulings or after.round.close):
        return ()
    found = [
        *_penalties_replaced(tournament, before, after),
        *_penalties_not_kept(tournament, before, after),
        *_forfeits_standing(tournament, before, after),
        *_without_effect(tournament, before, after),
        *_decided_by_leaving(tournament, before, after),
        *_left_unfinished(tournament, before, after),
    ]
    return tuple(found)


def _penalties_replaced(tournament: Tournament, before: Game, after: Game) -> Iterator[Notice]:
    replaced = after.record.replaced - before.record.replaced
    for ruled in after.record.rulings:
        if ruled.ruling in replaced and isinstance(ruled.terms, Penalty):
            team = tournament.roster.side(after.log.match.members(ruled.terms.side))
            detail = (
                f"This result replaces a penalty on {team.name}. "
                "If the penalty should still count, take the result back and enter it keeping the penalties."
            )
            if ruled.terms.step.disqualify:
                detail += " The disqualification stands either way. To lift it, take the penalty back."
            yield _about(after, "penalty_replaced", detail, team.id, ruled.ruling)


def _penalties_not_kept(tournament: Tournament, before: Game, after: Game) -> Iterator[Notice]:
    given = (ruled.terms for ruled in _given(before, after))
    if not any(isinstance(terms, PaperResult) and terms.keep_penalties for terms in given):
        return
    for ruled in after.record.rulings:
        if ruled.ruling in before.record.replaced and isinstance(ruled.terms, Penalty):
            team = tournament.roster.side(after.log.match.members(ruled.terms.side))
            detail = (
                f"An earlier result replaced a penalty on {team.name}, "
                "so it is not kept. To bring it back, take back each result that did not keep it."
            )
            yield _about(after, "no_effect", detail, team.id, ruled.ruling)


def _forfeits_standing(tournament: Tournament, before: Game, after: Game) -> Iterator[Notice]:
    if not any(isinstance(ruled.terms, PaperResult) for ruled in _given(before, after)):
        return
    for ruled in after.record.rulings:
        if sides := _losers_by(after, ruled):
            teams = [after.log.match.team(side) for side in sides]
            names = tournament.roster.sides_in(after.log.match, sides)
            detail = (
                f"The forfeit by {names} still decides this game. "
                "Take that ruling back for the result to count."
            )
            yield _about(after, "forfeit_stands", detail, teams[0] if len(teams) == 1 else None, ruled.ruling)


def _without_effect(tournament: Tournament, before: Game, after: Game) -> Iterator[Notice]:
    on_paper = after.record.paper_result is not None
    if on_paper and (before.record.hands, before.record.struck) != (after.record.hands, after.record.struck):
        detail = "A paper result stands in place of this game's hands, so the score has not changed."
        yield _about(after, "no_effect", detail)
    given = _given(before, after)
    is_new_paper = any(isinstance(ruled.terms, PaperResult) for ruled in given)
    for ruled in after.record.rulings if is_new_paper else given:
        match ruled.terms:
            case Penalty(side, _, step) if on_paper and ruled.ruling not in after.record.replaced:
                if step.books or step.set or step.opponents_make:
                    team = tournament.roster.side(after.log.match.members(side))
                    detail = (
                        "A paper result has no hands, so only points can come off it. "
                        f"The rest of the penalty on {team.name} changes nothing."
                    )
                    yield _about(after, "no_effect", detail, team.id, ruled.ruling)
            case Forfeit(sides) if ruled in given and before.record.forfeited.issuperset(sides):
                if before.record.rulings == after.record.rulings[:-1]:
                    names = tournament.roster.sides_in(after.log.match, sides)
                    detail = f"{names} had already forfeited this game."
                    yield _about(after, "no_effect", detail, ruling=ruled.ruling)


def _decided_by_leaving(tournament: Tournament, before: Game, after: Game) -> Iterator[Notice]:
    was, now = (forfeits_of_leavers(tournament, game).keys() for game in (before, after))
    if was == now or before.result.outcome == after.result.outcome:
        return
    match, outcome = after.log.match, after.result.outcome
    names = tournament.roster.sides_in(match)
    if outcome is None:
        verdict = "is open again"
    elif outcome.winner:
        verdict = f"goes to {tournament.roster.sides_in(match, [outcome.winner])}"
    else:
        verdict = "is lost by both" if after.record.forfeited else "is a tie"
    cause = tournament.settings.words("A team that has left forfeits") if now - was else "A forfeit is lifted"
    detail = f"{cause}, so the game between {names} in round {after.round.number} {verdict}."
    partners = filter(None, (after.result[side].excused for side in now - was))
    if excused := [each for each in partners if tournament.rulings.may_be_excused(each, after.round.number)]:
        detail += f" For {tournament.roster.listed(excused)} it counts as a sit-out."
    yield _about(after, "result_changed", detail)


def _left_unfinished(tournament: Tournament, before: Game, after: Game) -> Iterator[Notice]:
    """A called round closes by itself, so the organizer may expect the game to go back to the queue."""
    round, result = after.round, after.result
    if round.calling and round.close and _is_unfinished(after) and not _is_unfinished(before):
        names = tournament.roster.sides_in(after.log.match)
        detail = (
            f"Round {round.number} has closed, so the unfinished game between {names} is not called again. "
            f"It counts as {result.ns.score} to {result.ew.score}. "
            "Have it played out on paper and enter the result, or rule a forfeit."
        )
        yield _about(after, "game_left_unfinished", detail)


def _is_unfinished(game: Game) -> bool:
    """But for its round's close."""
    return add_up(game.record, game.round.rules).outcome is None


def _given(before: Game, after: Game) -> list[Ruled]:
    return [ruled for ruled in after.record.rulings if ruled not in before.record.rulings]


def _losers_by(game: Game, ruled: Ruled) -> tuple[Side, ...]:
    match ruled.terms:
        case Forfeit(sides):
            return sides
        case Penalty(side, _, step, member=None) if step.forfeit and ruled.ruling not in game.record.replaced:
            return (side,)
    return ()


def _about(game: Game, code: str, detail: str, team: int | None = None, ruling: int | None = None) -> Notice:
    return Notice(code, detail, game.round.number, game.table, team, ruling)
