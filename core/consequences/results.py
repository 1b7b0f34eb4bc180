"""Warnings for what a change does to the bracket, to closed rounds' points and to the title."""

from collections.abc import Iterator

from core.consequences.bracket import correction_warnings
from core.notice import Notice
from core.standings.ranking import champion, standings
from core.tournament.lots_at_cut import ties_to_settle
from core.tournament.rulings import Tiebreak
from core.tournament.tournament import Tournament


def result_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    for check in (correction_warnings, _rescored, _new_winner, _idle_tiebreak):
        yield from check(before, after)


def title_warnings(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """A knockout can be won before its last round, when all the other teams have left or are absent."""
    if after.finished or not (team := _champion(after)) or team == _champion(before):
        return
    name = after.roster.team(team).name
    yield Notice("title_decided", f"No team is left to play {name}, so it is the champion.", team=team)


def _champion(tournament: Tournament) -> int | None:
    knockout = tournament.knockout()
    return champion(tournament, knockout) if knockout else None


def _rescored(before: Tournament, after: Tournament) -> Iterator[Notice]:
    closed = sum(round.close is not None for round in after.rounds)
    if closed and before.settings.standings != after.settings.standings:
        rounds = "round 1" if closed == 1 else f"rounds 1 to {closed}"
        yield Notice(
            "rounds_rescored",
            f"The new way of scoring the standings also applies to {rounds}, already closed. "
            "Points and ranks may have changed.",
        )


def _new_winner(before: Tournament, after: Tournament) -> Iterator[Notice]:
    if not (before.finished and after.finished):
        return
    was, now = (standings(each, {}).winners for each in (before, after))
    if set(was) != set(now):
        old, new = map(after.roster.listed, (was, now))
        detail = f"First place now goes to {new}. It had gone to {old}."
        yield Notice("winner_changed", detail, team=now[0] if len(now) == 1 else None)


def _idle_tiebreak(before: Tournament, after: Tournament) -> Iterator[Notice]:
    new = after.rulings.rulings[len(before.rulings.rulings) :]
    tiebreaks = [ruling for ruling in new if isinstance(ruling.terms, Tiebreak)]
    # Teams can be level at a cut from pools, and yet not in the standings.
    if not tiebreaks or _ranks(before) != _ranks(after) or ties_to_settle(before) != ties_to_settle(after):
        return
    for ruling in tiebreaks:
        if ruling.team:
            yield Notice(
                "no_effect",
                after.settings.words(
                    "{name} is level with no team after the closed rounds, so this changes no rank yet.",
                    name=after.roster.team(ruling.team).name,
                ),
                team=ruling.team,
                ruling=ruling.id,
            )


def _ranks(tournament: Tournament) -> dict[int, int | None]:
    return {place.id: place.rank for place in standings(tournament, {}).places}
