"""What a write adds to the log, found by comparing before with after, so that no change can be left out."""

from collections.abc import Iterator
from dataclasses import replace

from core.actor import Stamp
from core.day_log.entry import MAX_TEXT, DayEntry
from core.day_log.hall import on_hall
from core.day_log.rounds import on_rounds
from core.day_log.rulings import on_rulings
from core.phrases import counted, listed, some_of
from core.settings import Stage
from core.settings.setting import Setting
from core.tournament.roster import Team
from core.tournament.tournament import Tournament

_SETTING_NAMES = {
    "seconds": "seconds a round",
    "stages": "rounds and stages",
    "set": "score for a set",
    "break_seconds": "seconds of break",
    "higher_bid": "the bid that wins a level game",
    "min_hands_for": "what the fewest hands hold back",
    "notes": "the organizer's own rules",
}


def on_tournament(before: Tournament, after: Tournament, stamp: Stamp) -> list[DayEntry]:
    unexplained = replace(stamp, reason=None)
    said = (*_on_settings(before, after), *_on_teams(before, after), *on_hall(before, after))
    return [
        *(DayEntry(unexplained, action, text[:MAX_TEXT]) for action, text in said),
        *on_rulings(before, after),
        *on_rounds(before, after, unexplained),
    ]


def _on_settings(before: Tournament, after: Tournament) -> Iterator[tuple[str, str]]:
    if after.name != before.name:
        yield "settings_changed", f"The tournament is renamed from {before.name} to {after.name}."
    if before.season and not after.season:
        yield "settings_changed", f"The season {before.season.name} is deleted, and this night stands alone."
    if after.settings is not before.settings and (changes := list(_changes(before.settings, after.settings))):
        yield "settings_changed", f"Settings changed: {'; '.join(changes)}."
    if (first := after.settings.hide_from_round) != before.settings.hide_from_round:
        said = f"Results are hidden from round {first} on." if first else "The hidden results are revealed."
        yield "settings_changed", said


def _changes(before: Setting, after: Setting) -> Iterator[str]:
    for key, new in after:
        old, name = getattr(before, key), _SETTING_NAMES.get(key, key.replace("_", " "))
        if key in ("rules", "standings"):
            yield from _changes(old, new)
        elif key == "stages" and old != new:
            yield f"{name}, now {', then '.join(map(_stage, new))}"
        elif old != new and key != "hide_from_round":
            is_one_word = all(isinstance(each, int | str | None) for each in (old, new))
            yield f"{name} from {_spoken(old)} to {_spoken(new)}" if is_one_word else name


def _stage(stage: Stage) -> str:
    rounds = f"{counted(stage.rounds, 'round')} of " if stage.rounds else ""
    pools = f" in {stage.pools} pools" * bool(stage.pools) + f" with {stage.per_pool} from each pool" * bool(
        stage.per_pool
    )
    teams = f" for the best {stage.teams}" if stage.teams else ""
    tables = f" on {counted(stage.tables, 'table')}" if stage.tables else ""
    return f"{rounds}{_spoken(stage.draw)}{pools}{teams}{tables}"


def _spoken(value: int | str | None) -> str:
    return "none" if value is None else value.replace("_", " ") if isinstance(value, str) else f"{value:,}"


def _on_teams(before: Tournament, after: Tournament) -> Iterator[tuple[str, str]]:
    if after.roster is before.roster:
        return
    old, new = before.roster.by_id, after.roster.by_id
    if entered := [team.name for id, team in new.items() if id not in old]:
        is_late = before.current_round is not None
        yield "late_entry" if is_late else "teams_entered", f"Entered{' late' * is_late}: {some_of(entered)}."
    for id, team in old.items():
        if id not in new:
            yield "team_deleted", f"{team.name} is deleted."
        elif new[id] is not team:
            yield from _on_team(team, new[id])
            yield from _on_pool(before, after, team, new[id])


def _on_pool(before: Tournament, after: Tournament, old: Team, new: Team) -> Iterator[tuple[str, str]]:
    """A pool set by hand is also cleared when the team starts to play in it, which is no news."""
    if new.pool and new.pool != old.pool:
        yield "team_changed", f"{new.name} is put in pool {new.pool}."
    elif (
        old.pool and not new.pool and (before.next_round, before.playing) == (after.next_round, after.playing)
    ):
        yield "team_changed", f"The pool of {new.name} is left to the draw."


def _on_team(old: Team, new: Team) -> Iterator[tuple[str, str]]:
    if new.name != old.name:
        yield "team_changed", f"{old.name} is renamed {new.name}."
    if new.players != old.players:
        yield "team_changed", f"The players of {new.name} are now {listed(new.players or ['not named'])}."
    if new.group != old.group:
        yield "team_changed", f"{new.name} is now in {f'the group {new.group}' if new.group else 'no group'}."
    if new.fixed_table != old.fixed_table:
        table = f"table {new.fixed_table}" if new.fixed_table else "no table"
        yield "team_changed", f"{new.name} is now fixed at {table}."
    if new.seed != old.seed:
        yield "team_changed", f"{new.name} is now {f'seed {new.seed}' if new.seed else 'unseeded'}."
    if new.member and new.member != old.member:
        yield "team_changed", f"{new.name} now plays as member {new.member} of the season."
    if new.absent and not old.absent:
        yield "team_absent", f"{new.name} is marked absent."
    if old.absent and not new.absent:
        yield "team_checked_in", f"{new.name} is checked in."
