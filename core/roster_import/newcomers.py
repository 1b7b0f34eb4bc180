"""Which of a file's teams and people are not in the tournament yet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.draw.lots import Lots
from core.notice import Notice
from core.roster_import.lines import Line
from core.roster_import.listing import listed
from core.roster_import.particulars import Particulars
from core.roster_import.partners import Applicants, together
from core.roster_import.spelling import partnership, spelling
from core.tournament.roster import Signup, Team


@dataclass(frozen=True, slots=True)
class Newcomers:
    signups: tuple[Signup, ...]
    singles: tuple[Line, ...] = ()
    warnings: tuple[Notice, ...] = ()
    # From a file, those of each of `signups`.
    particulars: tuple[Particulars, ...] = ()


def newcomers(
    applicants: Applicants, roster: Sequence[Team | Signup], pair_by: Lots | None = None
) -> Newcomers:
    """With `pair_by`, singles are paired by lot."""
    by_name = {spelling(team.name): team for team in roster}
    in_file = {spelling(line.team) for line in applicants.teams}
    # A team that has been renamed since is known by its players.
    by_players = {
        partnership(team.players): team
        for key, team in by_name.items()
        if len(team.players) == 2 and key not in in_file
    }
    # Counted, since two people may share a name.
    playing = Counter(spelling(player) for team in roster for player in team.players)
    teams, singles, entered, warnings = [], [], [], []
    for line in applicants.teams:
        team = by_name.get(spelling(line.team)) or by_players.pop(partnership(line.players), None)
        if team is None:
            teams.append(line)
            continue
        entered.append(team.name)
        playing.subtract(partnership(team.players))
        if line.players and team.players and partnership(line.players) != partnership(team.players):
            detail = (
                f'"{team.name}" is entered with other players than row {line.row} has, and stays as it is.'
            )
            warnings.append(Notice("players_differ", detail))
    for line in applicants.singles:
        if playing[key := spelling(line.players[0])] > 0:
            playing[key] -= 1
            entered.append(line.players[0])
        else:
            singles.append(line)
    if pair_by:
        drawn = pair_by.shuffled(singles)
        teams += [together(*pair) for pair in zip(drawn[::2], drawn[1::2], strict=False)]
        singles = drawn[-1:] if len(drawn) % 2 else []
    signups = tuple(
        Signup(line.team, line.players, line.group, line.fixed_table, line.seed) for line in teams
    )
    particulars = tuple(line.particulars[0] for line in teams)
    said = (*_skipped(entered), *applicants.warnings, *warnings)
    return Newcomers(signups, tuple(singles), said, particulars)


def _skipped(names: Sequence[str]) -> list[Notice]:
    quoted = listed([f'"{name}"' for name in names])
    return [Notice("already_entered", f"Skipped, as already entered: {quoted}.")] if names else []
