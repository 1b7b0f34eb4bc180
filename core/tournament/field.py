"""Who plays in a stage, and in what order they stand."""

from collections.abc import Container, Iterable

from core.draw.field import Entrant, Field
from core.round import Round
from core.stages.plan import StagePlan
from core.stages.stage_format import Reach
from core.standings.tiebreaks import RANKING_KEYS, Figure
from core.tournament.cut import cut_for
from core.tournament.roster import Team, name_key
from core.tournament.tournament import Tournament


def teams_in(tournament: Tournament, plan: StagePlan) -> list[Team]:
    """Those still playing. Until the stage starts, its cut follows the standings."""
    if plan.cut and not tournament.has_reached(plan):
        best = {place.id for place in cut_for(tournament, plan).going}
        return [team for team in tournament.active_teams if team.id in best]
    ids = tournament.playing | _awaited(tournament, plan)
    admitted = ids if plan.admitted is None else ids & plan.admitted
    return [team for team in tournament.roster.teams if team.id in admitted]


def _awaited(tournament: Tournament, plan: StagePlan) -> set[int]:
    """Absent teams keep their games while a stage calls them, since a round that opened without them is lost.

    A draw made round by round cannot wait for them.
    """
    if plan.stage.format.reach is Reach.NEXT_ROUND or plan != tournament.called_stage:
        return set()
    absent = (team.id for team in tournament.roster.teams if team.absent)
    return {
        team
        for team in absent
        if not tournament.rulings.departure(team)
        and any(team in round.pairing.teams for round in tournament.rounds if not round.close)
    }


def seeds_given(tournament: Tournament) -> list[int]:
    """The teams playing that have a `seed`, best first. Of two with the same, the first entered is higher."""
    seeded = sorted((team.seed, team.id) for team in tournament.active_teams if team.seed)
    return [team for _, team in seeded]


def standing_in(tournament: Tournament, plan: StagePlan) -> list[tuple[int, int]]:
    """Its teams, best first, each with its figure on the first ranking key."""
    teams = [place.team for place in cut_for(tournament, plan).going]
    keys = tournament.settings.standings.ranking
    figures = RANKING_KEYS[keys[0]](teams) if keys else [0] * len(teams)
    return [(team.card.team, _whole(figure)) for team, figure in zip(teams, figures, strict=True)]


def _whole(figure: Figure) -> int:
    """A draw weighs gaps in whole numbers, so a figure per game is given in thousandths."""
    return figure if isinstance(figure, int) else round(1000 * figure)


def field_of(
    tournament: Tournament, plan: StagePlan, to_draw: Container[int] = (), without: Container[int] = ()
) -> Field:
    since = plan.first if plan.stage.format.starts_over else 1
    rounds = [round for round in tournament.rounds if round.number >= since]
    started = [round.pairing.teams for round in rounds if round.has_started]
    entrants = (
        Entrant(
            team.id,
            team.group and name_key(team.group),
            team.fixed_table,
            late=any(team.id not in teams for teams in started),
        )
        for team in teams_in(tournament, plan)
        if team.id not in without
    )
    played = tuple(round.pairing for round in rounds if round.number not in to_draw)
    walkovers = _walkovers(rounds) if plan.stage.format.counts_walkovers else ()
    return Field(tuple(entrants), played, walkovers, plan.stage.is_called)


def _walkovers(rounds: Iterable[Round]) -> tuple[int, ...]:
    games = (game for round in rounds if round.results for game in round.results.games)
    return tuple(team for game in games if (team := game.walkover))
