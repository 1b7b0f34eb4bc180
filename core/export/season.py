"""A whole season as it is exported, and whether its parts agree."""

from dataclasses import dataclass

from core.export.archive import Archive
from core.export.audit import audit
from core.export.contradiction import Contradiction, are_distinct, require
from core.limits import MAX_MEMBERS, MAX_NIGHTS, MAX_TEAMS
from core.refusals import InvalidField
from core.season.season import Season
from core.stages.hidden_rounds import check_hiding


@dataclass(frozen=True)
class SeasonArchive:
    season: Season
    # In the order of the season's own list.
    nights: tuple[Archive, ...]


def audit_season(archive: SeasonArchive) -> None:
    season = archive.season
    _audit_members(season)
    try:
        season.settings.check()
        check_hiding(season.settings)
        season.scoring.changed(None)
    except InvalidField as fault:
        raise Contradiction(fault.detail.rstrip(".")) from None
    ids = [night.id for night in season.nights]
    require(len(ids) <= MAX_NIGHTS, f"it has over {MAX_NIGHTS} nights")
    is_whole = are_distinct(ids) and ids == [night.tournament.id for night in archive.nights]
    require(is_whole, "its nights are not those that its season lists")
    for number, night in enumerate(archive.nights, 1):
        audit(night)
        members = [team.member for team in night.tournament.roster.teams]
        are_linked = are_distinct(members) and all(member in season.by_id for member in members)
        require(are_linked, f"night {number}'s roster does not match the season's members")
        is_alike = night.tournament.settings.entry == season.settings.entry
        require(is_alike, f"night {number} has another `entry` than its season")


def _audit_members(season: Season) -> None:
    members = season.members
    require(len(members) <= MAX_MEMBERS, f"it has over {MAX_MEMBERS:,} members")
    require(len(season.by_id) == len(members), "two members have the same id")
    require(max(season.by_id, default=0) <= season.last_id, "a member's id is above the last one given")
    require(len(season.by_name) == len(members), "two members have the same name")
    for member in members:
        is_seeded_well = member.seed is None or 1 <= member.seed <= MAX_TEAMS
        require(is_seeded_well, f"member {member.id}'s seed is out of range")
