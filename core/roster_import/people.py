"""Checks on the names in teams, however they were entered. They only warn, as two people may share a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.notice import Notice
from core.roster_import.contacts import has_email
from core.roster_import.listing import listed
from core.tournament.roster import Team
from core.tournament.rulings import Disqualify
from core.tournament.team_rulings import players_of
from core.tournament.tournament import Tournament

_MARKS = re.compile(r"[\u0300-\u036f\u200b-\u200f'\u2018\u2019`.]")


def name_warnings(tournament: Tournament, changed: Sequence[Team]) -> tuple[Notice, ...]:
    """About the teams that have just been entered or changed, which `tournament` already has."""
    ids = {team.id for team in changed}
    places = _places(tournament) if any(team.players for team in changed) else {}
    shared = [held for held in places.values() if len(held) > 1 and any(team.id in ids for _, team in held)]
    teams_of = [(held[0][0], list(dict.fromkeys(f'"{team.name}"' for _, team in held))) for held in shared]
    found = {
        ("player_in_two_teams", "The same name is in more than one team"): [
            f"{name} ({listed(teams)})" for name, teams in teams_of if len(teams) > 1
        ],
        ("player_twice", "Both players have the same name"): [
            f"{name} ({teams[0]})" for name, teams in teams_of if len(teams) == 1
        ],
        ("player_disqualified", "A player has the name of someone who was disqualified"): [
            f'{name} ("{team.name}", disqualified with "{former.name}")'
            for person, former in dict(_disqualified(tournament)).items()
            for name, team in places.get(person, ())
            if team.id in ids
        ],
        ("email_in_name", "Anyone can read the list of teams, and a name holds an email address"): [
            f'"{team.name}"'
            for team in changed
            if any(map(has_email, (team.name, team.group or "", *team.players)))
        ],
    }
    return tuple(
        Notice(code, f"{tournament.settings.words(said)}: {listed(each, '; ')}.")
        for (code, said), each in found.items()
        if each
    )


def _places(tournament: Tournament) -> dict[str, list[tuple[str, Team]]]:
    """Where each person plays. Someone whose team has left is free to join another."""
    places = defaultdict(list)
    for team in tournament.roster.teams:
        if team.players and not tournament.rulings.departure(team.id):
            for name in players_of(tournament, team.id):
                places[_person(name)].append((name, team))
    return places


def _disqualified(tournament: Tournament) -> Iterator[tuple[str, Team]]:
    for team in tournament.roster.teams:
        for ruling in tournament.rulings.on(team.id):
            if isinstance(ruling.terms, Disqualify) and ruling.terms.player:
                yield _person(ruling.terms.player), team
            elif ruling.disqualifies:
                yield from ((_person(name), team) for name in players_of(tournament, team.id))


def _person(name: str) -> str:
    """Equal for "José O'Neil" and "oneil, jose"."""
    plain = _MARKS.sub("", unicodedata.normalize("NFKD", name)).casefold()
    return " ".join(sorted(plain.replace(",", " ").replace("-", " ").split()))
