"""The links from a night's roster to the season's members."""

from collections.abc import Sequence
from dataclasses import replace

from core.refusals import DuplicateTeam, InvalidField
from core.season.season import Member, Season
from core.tournament.roster import Signup, name_key
from core.tournament.tournament import Tournament


def enrol(season: Season, night: Tournament, signups: Sequence[Signup]) -> tuple[Season, list[Signup]]:
    """A walk-in who has a member's name is that member. Any other becomes one."""
    strangers = [signup for signup in signups if name_key(signup.name) not in season.by_name]
    # A seed is for one night.
    season = season.admitting([replace(signup, seed=None) for signup in strangers])
    members = [season.by_name[name_key(signup.name)] for signup in signups]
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
