"""Rulings on a team. `games` are those that the ruling can touch, since a team that leaves forfeits."""

from collections.abc import Sequence
from dataclasses import replace

from core.actor import Stamp
from core.events import TeamEvent, TeamEventType
from core.game.game import Game
from core.refusals import InvalidField, NotFound, WrongState
from core.round import Round
from core.tournament.buy_backs import buy_back
from core.tournament.drawing import redraw
from core.tournament.game_rulings import without_ruling
from core.tournament.leavers import with_remaining_departure, without_leavers
from core.tournament.roster import name_key
from core.tournament.rulings import BuyBack, Disqualify, Ruling, TeamTerms
from core.tournament.tournament import Tournament


def rule_on_team(
    tournament: Tournament, team: int, terms: TeamTerms, games: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    name = tournament.team(team).name
    ruling = Ruling(tournament.rulings.next_id, stamp, terms, team)
    if not ruling.takes_team_out:
        if isinstance(terms, Disqualify):
            _check_plays_for(tournament, team, terms.player)
        if isinstance(terms, BuyBack):
            ruling = replace(ruling, terms=buy_back(tournament, team, stamp.at))
        return _announced(tournament.with_ruling(ruling), "teams.changed", team, stamp), []
    earlier = tournament.rulings.departure(team)
    if earlier and (earlier.disqualifies or not ruling.disqualifies):
        raise WrongState(f"{name} is already {tournament.status_of(team)}.")
    if game := min(games, key=lambda game: (not game.result.is_at_table, game.is_final), default=None):
        ruling = replace(ruling, round=game.round.number, table=game.table)
    event: TeamEventType = "team.disqualified" if ruling.disqualifies else "team.withdrawn"
    tournament = _announced(tournament.with_ruling(ruling), event, team, stamp)
    return redraw(tournament, stamp.at), [without_leavers(tournament, game, stamp) for game in games]


def ruling_on(tournament: Tournament, team: int, id: int) -> Ruling:
    ruling = tournament.rulings.ruling(id)
    if not ruling.is_on_team or ruling.team != tournament.team(team).id:
        raise NotFound(tournament.settings.words(f"Ruling {id} is not on this team."))
    return ruling


def take_back_team_ruling(
    tournament: Tournament, team: int, ruling: Ruling, games: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    if ruling.taken_back:
        return tournament, []
    tournament = _announced(tournament.without_ruling(ruling.id, stamp), "teams.changed", team, stamp)
    restored = [_without_forfeit(tournament, game, ruling, team, stamp) for game in games]
    return redraw(tournament, stamp.at) if ruling.takes_team_out else tournament, restored


def rounds_reached(tournament: Tournament, penalty: Ruling) -> list[Round]:
    """By one that disqualifies, besides its own: those that were open when it was given, and all later."""
    own = penalty.round or 0
    started = tournament.started_rounds
    return [round for round in started if round.number > own or round.number in penalty.other_rounds]


def after_disqualifying_penalty(
    tournament: Tournament, team: int, id: int, others: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    """What follows when one is given or taken back. `others` is the team's games in `rounds_reached`."""
    ruling = tournament.rulings.ruling(id)
    event: TeamEventType = "teams.changed" if ruling.taken_back else "team.disqualified"
    games = [_without_forfeit(tournament, game, ruling, team, stamp) for game in others]
    return redraw(_announced(tournament, event, team, stamp), stamp.at), games


def players_of(tournament: Tournament, team: int) -> tuple[str, ...]:
    """Those who were entered, with each substitute in place."""
    players = tournament.roster.team(team).players
    for ruling in tournament.rulings.on(team):
        if isinstance(terms := ruling.terms, Disqualify) and terms.player and terms.substitute:
            out = name_key(terms.player)
            players = tuple(terms.substitute if name_key(player) == out else player for player in players)
    return players


def _without_forfeit(tournament: Tournament, game: Game, ruling: Ruling, team: int, stamp: Stamp) -> Game:
    cleared = without_ruling(game, ruling.id, stamp)
    if cleared is not game:
        cleared = with_remaining_departure(tournament, cleared, game.log.match.side_of(team), stamp)
    return without_leavers(tournament, cleared, stamp)


def _check_plays_for(tournament: Tournament, team: int, player: str | None) -> None:
    if player is None:
        raise InvalidField("player", "Name the player whom the substitute replaces.")
    players = players_of(tournament, team)
    # A team entered without both names may have anyone in it.
    if len(players) == 2 and name_key(player) not in map(name_key, players):
        raise InvalidField("player", f"This team's players are {players[0]} and {players[1]}.")


def _announced(tournament: Tournament, event: TeamEventType, team: int, stamp: Stamp) -> Tournament:
    return tournament.announcing(TeamEvent(event, stamp.at, tournament.roster.named(team)))
