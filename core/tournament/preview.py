"""What some settings would come to for so many teams, before any tournament has them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate
from math import ceil

from core.phrases import counted, duration
from core.settings import Rules, Settings, Stage
from core.stages.hidden_rounds import check_hiding
from core.stages.plan import StagePlan
from core.stages.stage_format import Reach
from core.tournament.drawing import drawable
from core.tournament.roster import Roster, Team
from core.tournament.size import check_field_size, check_limits
from core.tournament.tournament import Tournament

# Rules of thumb, for the time that the settings leave open.
HAND_SECONDS = 240
WINNERS_POINTS_A_HAND = 50
BREAK_SECONDS = 300


@dataclass(frozen=True)
class Preview:
    settings: Settings
    plan: tuple[StagePlan, ...]

    @staticmethod
    def of(settings: Settings, teams: int) -> "Preview":
        """Refuses whatever the first draw would."""
        roster = Roster(tuple(Team(id, f"Team {id}") for id in range(1, teams + 1)), teams)
        tournament = Tournament("preview", "Preview", datetime.min.replace(tzinfo=UTC), settings, roster)
        check_hiding(settings)
        check_field_size(tournament)
        check_limits(tournament, drawable(tournament))
        return Preview(settings, tournament.plan)

    def rounds_in(self, plan: StagePlan) -> Iterator[tuple[str, Rules]]:
        """The name and the rules of each, as if every match went to its last game."""
        stage, rules = plan.stage, self.settings.rules_in(plan.stage)
        if stage.is_open_play:
            # Nobody knows yet how many rounds it will have.
            yield "Open play", rules
            return
        if not stage.is_knockout:
            yield from ((f"Round {number}", rules) for number in plan.rounds)
            return
        bracket = stage.bracket(plan.size)
        for round, games in enumerate(bracket.lengths, 1):
            in_force = self.settings.rules_in_final(stage) if round >= bracket.final_round else rules
            yield from ((bracket.round_name(round, game), in_force) for game in range(1, games + 1))

    @property
    def minutes(self) -> int:
        """If every round is needed. Where a stage runs until a time of day, they are counted from then."""
        first = max((place for place, plan in enumerate(self.plan) if plan.stage.until), default=0)
        plans = self.plan[first:]
        breaks = sum(_break_seconds(self.settings.rules_in(plan.stage)) for plan in plans[:-1])
        return ceil((sum(map(self._seconds_in, plans)) + breaks) / 60)

    @property
    def summary(self) -> str:
        """Such as "18 teams: 3 pools of 6, then 8 in a knockout; about 4 hours"."""
        first, *later = self.plan
        stages = [_stage(first), *(f"{plan.size:,} in {_stage(plan)}" for plan in later)]
        ends = [plan.stage.until for plan in self.plan if plan.stage.until]
        after = f" after {ends[-1]:%H:%M}" if ends else ""
        field = self.settings.words(f"{first.size:,} teams")
        return f"{field}: {', then '.join(stages)}; about {_roughly(self.minutes)}{after}"

    def _seconds_in(self, plan: StagePlan) -> int:
        stage, rounds = plan.stage, [rules for _, rules in self.rounds_in(plan)]
        if not stage.tables:
            return sum(map(game_seconds, rounds)) + sum(map(_break_seconds, rounds[:-1]))
        lengths = [stage.seat_seconds + game_seconds(rules) + stage.turn_seconds for rules in rounds]
        if stage.is_open_play:
            return (stage.seconds or 0) + lengths[0]
        return _on_tables(
            stage, list(_games_by_round(plan, 4 if self.settings.is_individual else 2)), lengths, stage.tables
        )


def _on_tables(stage: Stage, games: list[int], lengths: list[int], tables: int) -> int:
    """`games` and `lengths` are of each round. A length is how long one of its games holds a table."""
    if stage.format.reach is not Reach.WHOLE_STAGE and not stage.is_knockout:
        return sum(ceil(count / tables) * length for count, length in zip(games, lengths, strict=True))
    # The tables are full up to some round, and each round after it waits only for the one before.
    worked = accumulate(count * length for count, length in zip(games, lengths, strict=True))
    return max(
        ceil(work / tables / length) * length + sum(lengths[place:])
        for place, (work, length) in enumerate(zip(worked, lengths, strict=True), 1)
    )


def _games_by_round(plan: StagePlan, entrants: int) -> Iterator[int]:
    """A game takes so many `entrants`."""
    stage = plan.stage
    if stage.is_knockout:
        bracket = stage.bracket(plan.size)
        for matches, games in zip(bracket.matches_by_round, bracket.lengths, strict=True):
            yield from [matches] * games
    else:
        pools = stage.pools or 1
        size, larger = divmod(plan.size, pools)
        yield from [larger * ((size + 1) // entrants) + (pools - larger) * (size // entrants)] * len(
            plan.rounds
        )


def _break_seconds(rules: Rules) -> int:
    return rules.break_seconds or BREAK_SECONDS


def _stage(plan: StagePlan) -> str:
    stage = plan.stage
    play = stage.format.in_brief.format(rounds=counted(len(plan.rounds), "round"))
    if stage.pools:
        size, spare = divmod(plan.size, stage.pools)
        pools = f"{stage.pools:,} pools of {size}" + f" or {size + 1}" * bool(spare)
        play = f"{pools} ({play})" if stage.rounds else pools
    if stage.is_open_play:
        play += f" until {stage.until:%H:%M}" if stage.until else f" for {duration(stage.seconds or 0)}"
    return f"{play} on {counted(stage.tables, 'table')}" if stage.tables else play


def game_seconds(rules: Rules) -> int:
    """Its clock, or else the time that its hands may take."""
    to_target = rules.target and ceil(rules.target / WINNERS_POINTS_A_HAND)
    hands = min(filter(None, (to_target, rules.max_hands)), default=10)
    return rules.seconds or hands * HAND_SECONDS


def _roughly(minutes: int) -> str:
    if minutes < 55:
        return counted(5 * ceil(minutes / 5), "minute")
    hours, half = divmod((minutes + 15) // 30, 2)
    return f"{hours:,}½ hours" if half else counted(hours, "hour")
