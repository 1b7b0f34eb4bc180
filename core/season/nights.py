"""Starting a night, and who is in it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from core.events import TeamName
from core.phrases import counted, some_of
from core.refusals import InvalidField, TieAtTop, WrongState
from core.season.season import Member, Season
from core.season.standings import SeasonPlace
from core.settings import Settings
from core.stages.hidden_rounds import check_hiding
from core.tournament.entries import register
from core.tournament.roster import Signup
from core.tournament.tournament import Tournament


def new_night(
    season: Season, id: str, name: str, settings: Settings, signups: Sequence[Signup], now: datetime
) -> Tournament:
    if settings.entry != season.settings.entry:
        raise InvalidField("entry", f'Every night of this season has "{season.settings.entry}" entry.')
    check_hiding(settings)
    night = Tournament(id, name, now, settings, season=season.named)
    return register(night, signups, now) if signups else night


def chosen(season: Season, ids: Sequence[int]) -> list[Member]:
    seen = set()
    for place, id in enumerate(ids):
        if id not in season.by_id:
            raise InvalidField(f"members[{place}]", f"There is no member {id}.")
        if id in seen:
            raise InvalidField(f"members[{place}]", f"{season.member(id).name} is listed twice.")
        seen.add(id)
    return [season.member(id) for id in ids]


def check_top(season: Season, top: int) -> None:
    if top < (least := season.settings.per_game):
        raise InvalidField("top", season.settings.words(f"A game needs {least} teams."))


def top_of(places: Sequence[SeasonPlace], top: int) -> list[Member]:
    if top > len(places):
        raise InvalidField("top", f"The season has only {counted(len(places), 'member')}.")
    if top < len(places) and places[top].rank == (rank := places[top - 1].rank):
        above = [TeamName(place.member.id, place.member.name) for place in places if place.rank < rank]
        level = [TeamName(place.member.id, place.member.name) for place in places if place.rank == rank]
        raise TieAtTop(
            f"{some_of([member.name for member in level])} are level, with "
            f"{counted(top - len(above), 'place')} left in the top {top}. Choose who plays, in `members`.",
            above=above,
            level=level,
            places=top - len(above),
        )
    return [place.member for place in places[:top]]


def seeded(members: Sequence[Member], places: Sequence[SeasonPlace]) -> list[Signup]:
    """By the season's table. Level members keep the order that they are given in."""
    ranks = {place.member.id: place.rank for place in places}
    in_order = sorted(members, key=lambda member: ranks[member.id])
    return [replace(member.signup, seed=seed) for seed, member in enumerate(in_order, 1)]


def check_has_no_night(member: Member, nights: Sequence[str]) -> None:
    if nights:
        raise WrongState(f"{member.name} is entered in {some_of(nights)}, and so stays a member.")
