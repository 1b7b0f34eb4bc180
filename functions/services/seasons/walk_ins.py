"""Changes to a night's roster that concern its season. Both are written in one transaction."""

from collections.abc import Sequence

from core.refusals import InvalidField
from core.season.links import check_link, enrol
from core.tournament.roster import Signup
from functions.storage.seasons import season_of, season_put
from functions.storage.unit_of_work import UnitOfWork


def as_members(uow: UnitOfWork, signups: Sequence[Signup]) -> Sequence[Signup]:
    if (season := season_of(uow.items, uow.tournament)) is None:
        return signups
    season, linked = enrol(season, uow.tournament, signups)
    # Even if it is unchanged, so that no member is deleted or renamed meanwhile.
    uow.with_root.append(season_put(uow.items, season))
    return linked


def relink(uow: UnitOfWork, member: int) -> None:
    if (season := season_of(uow.items, uow.tournament)) is None:
        raise InvalidField("member", "This tournament is not a night of a season.")
    check_link(season, uow.tournament, member)
    uow.with_root.append(season_put(uow.items, season))
