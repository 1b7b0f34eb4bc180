"""Warnings for what a change does to a knockout's matches and buy-backs."""

from collections.abc import Iterator

from core.notice import Notice
from core.pairing import Match
from core.phrases import counted
from core.round import Round
from core.stages.bracket import Part
from core.stages.bracket_match import BracketMatch
from core.stages.knockout import Knockout
from core.stages.match_score import winner_of
from core.tournament.buy_backs import newly_beaten
from core.tournament.rulings import BuyBack
from core.tournament.tournament import Tournament


def correction_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    for old, new in zip(before.started_rounds, after.started_rounds, strict=False):
        if old.known is new.known or not after.is_knockout(new.number):
            continue
        for game in new.pairing.matches:
            was, result = old.known.of(game), new.known.of(game)
            is_changed = (was.ns, was.ew, was.outcome) != (result.ns, result.ew, result.outcome)
            if is_changed and (old.close or was.freed):
                yield from _corrected(before, after, new, game, winner_of(was) != winner_of(result))


def games_taken_away(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """From a called knockout's queue. Its rounds grow all day, which is no news."""
    for old in before.rounds:
        new = after.find_round(old.number)
        if new is None or new.pairing is not old.pairing:
            kept = set(new.pairing.matches if new else ())
            for game in (game for game in old.pairing.matches if game not in kept):
                detail = f"The game between {before.roster.listed((game.ns, game.ew))} has left the queue."
                yield Notice("round_redrawn", detail, old.number, game.table)


def buy_back_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    if not after.settings.stages[-1].buy_back:
        return
    was, now = before.knockout(), after.knockout()
    if not (was and now):
        return
    if offered := newly_beaten(before, after):
        stage = now.plan.stage
        limit = (
            f"within {counted(stage.buy_back_seconds, 'second')}"
            if stage.is_called
            else "when the round of its next game or bye starts"
        )
        detail = f"{after.roster.listed(offered)} may buy back. A team that has not done so {limit} is out."
        yield Notice("may_buy_back", detail, team=_only(offered))
    still_may = set(now.may_buy_back)
    ended = (team for team in was.may_buy_back if team in after.playing and team not in still_may)
    if out := [team for team in ended if now.places.is_out(team)]:
        yield Notice("no_buy_back", f"Out, with no buy-back: {after.roster.listed(out)}.", team=_only(out))
    yield from _taken_back_too_late(before, after, now)


def _corrected(
    before: Tournament, after: Tournament, round: Round, game: Match, has_new_winner: bool
) -> Iterator[Notice]:
    earlier, knockout = before.knockout(), after.knockout()
    was = earlier.match_of(game, round) if earlier else None
    match = knockout.match_of(game, round) if knockout else None
    if not (knockout and was and match and (score := match.score)):
        return
    teams, where = after.roster.listed((game.ns, game.ew)), (round.number, game.table)
    between = f"{teams} in round {round.number}"
    if (fed := knockout.fixed_by(match.slot, score)) and fed.calling:
        if match.winner != score.winner:
            yield Notice("next_round_started", _stays_through(after, match, between), *where)
    elif fed:
        detail = f"Round {fed.number} has started, so its games stand, whoever won between {between}."
        if fed.is_open and score.winner and score.winner not in fed.through:
            detail += " While the next game has no hand, Pair by hand can seat the true winner."
        yield Notice("next_round_started", detail, *where)
    elif score.level_game and score.level_game.round.number == round.number:
        yield Notice("level_game", f"The game between {between} is now level, and needs a winner.", *where)
    elif before.finished and after.finished:
        if has_new_winner or match.winner != was.winner:
            what = "game" if has_new_winner else "match"
            detail = f"The {what} between {between} has a new winner. No more is played."
            yield Notice("play_has_ended", detail, *where)
    elif match.needs_another_game and not was.needs_another_game:
        yield Notice("match_undecided", f"The match between {teams} now needs another game.", *where)
    elif was.needs_another_game:
        for current in after.open_rounds:
            spare = current.pairing.by_team.get(game.ns)
            if spare and knockout.is_spare(current, spare):
                remedy = (
                    "Send it back to the queue if it has no hand, or else end it, to free its table."
                    if current.calling
                    else "They can stop, and the round can close without it."
                )
                detail = (
                    f"The match between {teams} is now decided, so their game in round {current.number} "
                    f"does not count towards it. {remedy}"
                )
                yield Notice("game_not_needed", detail, current.number, spare.table)


def _stays_through(tournament: Tournament, match: BracketMatch, between: str) -> str:
    through = tournament.roster.team(match.winner).name if match.winner else "neither team"
    return (
        f"The knockout has gone on from the game between {between}, so {through} stays through. "
        "To seat the true winner, send the games that it led to back to the queue, before their first hand."
    )


def _taken_back_too_late(before: Tournament, after: Tournament, knockout: Knockout) -> Iterator[Notice]:
    def is_beaten(team: int) -> bool:
        return any(match.loser == team and match.slot.part is Part.WINNERS for match in knockout.matches)

    for old, new in zip(before.rulings.rulings, after.rulings.rulings, strict=False):
        team = new.team if old is not new and isinstance(new.terms, BuyBack) else None
        if team and is_beaten(team) and not (team in knockout.may_buy_back or knockout.places.is_out(team)):
            name = after.roster.team(team).name
            detail = f"{name} has already gone on after its defeat, so it stays in unless you withdraw it."
            yield Notice("next_round_started", detail, team=team, ruling=new.id)


def _only(teams: list[int]) -> int | None:
    return teams[0] if len(teams) == 1 else None
