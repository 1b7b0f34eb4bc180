"""Warnings for what a change does to a knockout's matches and buy-backs."""

from collections.abc import Iterator

from core.notice import Notice
from core.pairing import Match
from core.round import Round
from core.stages.bracket import Part
from core.stages.knockout import Knockout
from core.stages.match_score import winner_of
from core.tournament.buy_backs import newly_beaten
from core.tournament.rulings import BuyBack
from core.tournament.tournament import Tournament


def correction_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    for old, new in zip(before.started_rounds, after.started_rounds, strict=False):
        if not (old.results and new.results and after.is_knockout(new.number)) or old.results is new.results:
            continue
        for game in new.pairing.matches:
            was, result = old.results.of(game), new.results.of(game)
            if (was.ns, was.ew, was.outcome) != (result.ns, result.ew, result.outcome):
                yield from _corrected(before, after, new, game, winner_of(was) != winner_of(result))


def buy_back_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    if not after.settings.stages[-1].buy_back:
        return
    was, now = before.knockout(), after.knockout()
    if not (was and now):
        return
    if offered := newly_beaten(before, after):
        detail = (
            f"{after.roster.listed(offered)} may buy back. "
            "A team that has not done so when the round of its next game or bye starts is out."
        )
        yield Notice("may_buy_back", detail, team=_only(offered))
    if out := [team for team in was.may_buy_back if team in after.playing and now.is_out(team)]:
        yield Notice("no_buy_back", f"Out, with no buy-back: {after.roster.listed(out)}.", team=_only(out))
    yield from _taken_back_too_late(before, after, now)


def _corrected(
    before: Tournament, after: Tournament, round: Round, game: Match, has_new_winner: bool
) -> Iterator[Notice]:
    earlier, knockout = before.knockout(), after.knockout()
    was = earlier.match_of(game.ns, round) if earlier else None
    match = knockout.match_of(game.ns, round) if knockout else None
    if not (knockout and was and match and (score := match.score)):
        return
    teams, where = after.roster.listed((game.ns, game.ew)), (round.number, game.table)
    between = f"{teams} in round {round.number}"
    if fed := knockout.fixed_by(match.slot, score):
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
                detail = (
                    f"The match between {teams} is now decided, so their game in round {current.number} "
                    "does not count towards it. They can stop, and the round can close without it."
                )
                yield Notice("game_not_needed", detail, current.number, spare.table)


def _taken_back_too_late(before: Tournament, after: Tournament, knockout: Knockout) -> Iterator[Notice]:
    beaten = {match.loser for match in knockout.matches if match.slot.part is Part.WINNERS}
    for old, new in zip(before.rulings.rulings, after.rulings.rulings, strict=False):
        team = new.team if old is not new and isinstance(new.terms, BuyBack) else None
        if team and team in beaten and not (team in knockout.may_buy_back or knockout.is_out(team)):
            name = after.roster.team(team).name
            detail = f"{name} has already gone on after its defeat, so it stays in unless you withdraw it."
            yield Notice("next_round_started", detail, team=team, ruling=new.id)


def _only(teams: list[int]) -> int | None:
    return teams[0] if len(teams) == 1 else None
