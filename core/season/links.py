"""The links from a night's roster to the season's members."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.refusals import DuplicateTeam, InvalidField
from core.roster_import.spelling import partnership
from core.season.season import Member, Season
from core.tournament.roster import Signup, name_key
from core.tournament.tournament import Tournament


def enrol(season: Season, night: Tournament, signups: Sequence[Signup]) -> tuple[Season, list[Signup]]:
    """A walk-in that is not recognized as a member becomes one."""
    known = _recognized(season, night, signups)
    strangers = [signup for signup, member in zip(signups, known, strict=True) if member is None]
    # A seed is for one night.
    season = season.admitting([replace(signup, seed=None) for signup in strangers])
    members = [
        member or season.by_name[name_key(each.name)] for each, member in zip(signups, known, strict=True)
    ]
    _check_not_entered(night, members)
    return season, list(map(_linked, signups, members))


def check_link(season: Season, night: Tournament, member: int) -> None:
    """For a team that the organizer says is another member than it was entered as."""
    if member not in season.by_id:
        raise InvalidField("member", f"The season has no member {member}.")
    _check_not_entered(night, [season.member(member)])


def on_its_own(night: Tournament) -> Tournament:
    """As an ordinary tournament, which no season counts."""
    teams = tuple(replace(team, member=None) for team in night.roster.teams)
    return replace(night, season=None, roster=replace(night.roster, teams=teams))


def _recognized(season: Season, night: Tournament, signups: Sequence[Signup]) -> list[Member | None]:
    """Each by its name, or else as the only member with its two players that is not in the night."""
    named = [season.by_name.get(name_key(signup.name)) for signup in signups]
    present = {team.member for team in night.roster.teams} | {member.id for member in named if member}
    by_players = defaultdict(list)
    for member in season.members:
        if len(member.players) == 2 and member.id not in present:
            by_players[partnership(member.players)].append(member)
    only = {players: members[0] for players, members in by_players.items() if len(members) == 1}
    return [
        member or only.pop(partnership(signup.players), None)
        for signup, member in zip(signups, named, strict=True)
    ]


def _linked(signup: Signup, member: Member) -> Signup:
    return replace(
        signup,
        member=member.id,
        players=signup.players or member.players,
        group=signup.group or member.group,
        fixed_table=signup.fixed_table or member.fixed_table,
    )


def _check_not_entered(night: Tournament, members: Sequence[Member]) -> None:
    entered = {team.member: team for team in night.roster.teams}
    for member in members:
        if team := entered.get(member.id):
            alias = "" if team.name == member.name else f', as "{team.name}"'
            raise DuplicateTeam(f'The member "{member.name}" is in this night already{alias}.')
