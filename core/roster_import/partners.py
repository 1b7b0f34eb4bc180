"""Who plays with whom."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from core.limits import MAX_NAME
from core.notice import Notice
from core.refusals import DuplicateTeam, InvalidField
from core.roster_import.individuals import one_each
from core.roster_import.layout import Layout
from core.roster_import.lines import Line, read_lines
from core.roster_import.listing import rows_named
from core.roster_import.sheet import RowFault
from core.roster_import.spelling import partnership, spelling
from core.roster_import.unread import unread_warnings


@dataclass(frozen=True, slots=True)
class Applicants:
    """Everyone that a file lists. A team's line has its name, as has that of a person who enters alone.

    A single is looking for a partner, and their line has one player.
    """

    teams: tuple[Line, ...]
    singles: tuple[Line, ...]
    warnings: tuple[Notice, ...]


def applicants(layout: Layout, skipped: Collection[int]) -> Applicants:
    lines, warnings = read_lines(layout, skipped)
    if not lines and not warnings:
        whom = "player" if layout.is_individual else "team or player"
        raise InvalidField("body", f"The file has a header, but no {whom} under it.")
    warnings += unread_warnings(layout, lines)
    if layout.is_individual:
        people, repeats = one_each(lines)
        return Applicants(tuple(people), (), (*layout.warnings, *warnings, *repeats))
    if layout.has_row_per_person:
        pairs = [_named(line) for line in lines if len(line.players) == 2]
        teams, people = _by_team_name([line for line in lines if len(line.players) < 2])
        by_order, singles, guesses = _by_order(people)
        teams, warnings = pairs + teams + by_order, warnings + guesses
    else:
        teams = [_named(line) for line in lines if line.team or len(line.players) == 2]
        singles = [line for line in lines if not line.team and len(line.players) == 1]
    teams, repeats = _once_each(sorted(teams, key=lambda line: line.row))
    singles.sort(key=lambda line: line.row)
    return Applicants(tuple(teams), tuple(singles), (*layout.warnings, *warnings, *repeats))


def together(one: Line, other: Line) -> Line:
    return _named(
        replace(
            one,
            team=one.team or other.team,
            players=one.players + other.players,
            group=one.group or other.group,
            fixed_table=one.fixed_table or other.fixed_table,
            seed=min(filter(None, (one.seed, other.seed)), default=None),
            particulars=(one.particulars[0] + other.particulars[0],),
        )
    )


def _named(line: Line) -> Line:
    name = " & ".join(line.players)
    if len(name) > MAX_NAME:
        name = " & ".join(player[: (MAX_NAME - len(" & ")) // 2].rstrip() for player in line.players)
    return replace(line, team=line.team or name)


def _by_team_name(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    teams, people = [], [line for line in lines if not line.team]
    for members in _grouped(lines, lambda line: spelling(line.team)):
        if len(members) > 2:
            rows = [line.row for line in members]
            raise RowFault(
                rows_named(rows), f'"{members[0].team}" has {len(rows)} people; a team has two.', rows
            )
        if len(members) == 2:
            teams.append(together(*members))
        else:
            (people if members[0].players else teams).append(members[0])
    return teams, sorted(people, key=lambda line: line.row)


def _by_order(people: Sequence[Line]) -> tuple[list[Line], list[Line], list[Notice]]:
    teams, singles, warnings = [], [line for line in people if not line.order], []
    for waiting in _grouped(people, lambda line: line.order):
        if len(waiting) > 2:
            rows = rows_named([line.row for line in waiting])
            detail = f"One order has {len(waiting)} people, who are paired as they are listed: {rows}."
            warnings.append(Notice("large_order", detail))
        while waiting:
            person = waiting.pop(0)
            # Two people who named different teams are not partners, whoever paid.
            if waiting and not (person.team and waiting[0].team):
                teams.append(together(person, waiting.pop(0)))
            else:
                singles.append(person)
    return teams, singles, warnings


def _grouped(lines: Sequence[Line], key: Callable[[Line], str]) -> list[list[Line]]:
    groups: dict[str, list[Line]] = {}
    for line in lines:
        groups.setdefault(key(line), []).append(line)
    return [members for shared, members in groups.items() if shared]


def _once_each(teams: Sequence[Line]) -> tuple[list[Line], list[Notice]]:
    """A form that was sent in twice counts once. Other people under the same name are a clash."""
    seen: dict[str, Line] = {}
    repeats = []
    for team in teams:
        is_unnamed = team.team == " & ".join(team.players)
        key = spelling("&".join(partnership(team.players)) if is_unnamed else team.team)
        if (first := seen.setdefault(key, team)) is team:
            continue
        if team.players and partnership(team.players) == partnership(first.players):
            seen[key] = first.repeated_as(team)
            repeats.append(team.row)
        else:
            raise DuplicateTeam(
                f'"{team.team}" in row {team.row} is the same name as "{first.team}" in row {first.row}. '
                "Each team needs its own.",
                rows=[first.row, team.row],
            )
    detail = f"Left out, as the same team and players are further up: {rows_named(repeats)}."
    return list(seen.values()), [Notice("row_repeated", detail)] if repeats else []
