"""Who plays whom."""

from core.phrases import counted
from core.rule_sheet.calling import CALLING
from core.rule_sheet.knockouts import KNOCKOUT
from core.settings import Stage


def entrants(stage: Stage) -> str | None:
    if not stage.per_pool:
        return f"The best {stage.teams:,} teams so far go through to this stage." if stage.teams else None
    best = "team in each pool goes" if stage.per_pool == 1 else f"{stage.per_pool:,} teams in each pool go"
    places = (
        f"If that leaves any of its {stage.teams:,} places, they go"
        if stage.teams
        else "A place that a pool cannot fill goes"
    )
    others = f"{places} to the best of the others, by their figures per game."
    return f"The best {best} through to this stage. {others}"


def pools(stage: Stage) -> str | None:
    if not stage.pools:
        return None
    idle = " A round in which a smaller pool is idle is not a bye." * (not stage.rounds)
    return f"Teams are split into {stage.pools:,} pools, and meet only those in their own.{idle}"


def fresh_start(stage: Stage) -> str | None:
    return None if stage.carry else "Every team starts this stage with no points and no wins."


def pairing(stage: Stage) -> str:
    return stage.format.wording.format(rounds=counted(stage.rounds or 0, "round"))


def rematches(stage: Stage) -> str | None:
    if stage.rematches:
        return "You may meet the same team again."
    if stage.rounds and stage.format.avoids_rematches:
        return "You meet no team twice, unless the draw has no other way."
    return None


def seeding_by_lot(stage: Stage) -> str | None:
    return (
        "Seeds are drawn by lot, after any that the organizer sets. Top seeds get any byes."
        if stage.is_knockout
        else None
    )


def seeding_by_standings(stage: Stage) -> str | None:
    if stage.is_knockout and stage.per_pool:
        return (
            "Seeds follow the places in the pools, but teams from one pool meet as late as can be. "
            "Top seeds get any byes."
        )
    return "Seeds follow the standings. Top seeds get any byes." if stage.is_knockout else None


def knockout_ranks(stage: Stage) -> str | None:
    if stage.is_knockout:
        return "Teams that go out in the same round share a rank, and a bye here earns no points."
    return None


FIRST_STAGE = (pools, pairing, rematches, seeding_by_lot, *KNOCKOUT, knockout_ranks, *CALLING)
LATER_STAGE = (
    entrants,
    fresh_start,
    pools,
    pairing,
    rematches,
    seeding_by_standings,
    *KNOCKOUT,
    knockout_ranks,
    *CALLING,
)
