"""Rulings on a team. `games` are those that the ruling can touch, since a team that leaves forfeits."""

from collections.abc import Sequence
from dataclasses import replace

from core.actor import Stamp
from core.events import TeamEvent, TeamEventType
from core.game.game import Game
from core.notice import Notice
from core.refusals import InvalidField, NotFound, WrongState
from core.round import Round
from core.tournament.buy_backs import buy_back
from core.tournament.closable import is_unplayed
from core.tournament.drawing import redraw
from core.tournament.empty_seats import with_places_given_back, with_seats_given_up
from core.tournament.game_rulings import without_ruling
from core.tournament.leavers import with_remaining_departure, without_leavers
from core.tournament.roster import name_key
from core.tournament.rulings import BuyBack, Disqualify, Ruling, TeamTerms, Withdraw, takes_team_out
from core.tournament.tournament import Tournament


def rule_on_team(
    tournament: Tournament, team: int, terms: TeamTerms, games: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    name = tournament.team(team).name
    terms = _as_it_applies(tournament, team, terms, games)
    ruling = Ruling(tournament.rulings.next_id, stamp, terms, team)
    if not ruling.takes_team_out:
        if isinstance(terms, BuyBack):
            ruling = replace(ruling, terms=buy_back(tournament, team, stamp.at))
        return _announced(tournament.with_ruling(ruling), "teams.changed", team, stamp), []
    earlier = tournament.rulings.departure(team)
    if earlier and (earlier.disqualifies or not ruling.disqualifies):
        raise WrongState(f"{name} is already {tournament.status_of(team)}.")
    games_left = _under_way(games) if ruling.stand_in else games
    if game := min(games_left, key=lambda game: (not game.result.is_at_table, game.is_final), default=None):
        ruling = replace(ruling, round=game.round.number, table=game.table)
    event: TeamEventType = "team.disqualified" if ruling.disqualifies else "team.withdrawn"
    tournament = _announced(tournament.with_ruling(ruling), event, team, stamp)
    return _after_leaving(tournament, team, games, stamp)


def rounds_touched(tournament: Tournament, terms: TeamTerms) -> list[Round]:
    """Those whose games `rule_on_team` needs."""
    takes_person_out = tournament.settings.is_individual and isinstance(terms, Disqualify)
    return tournament.open_rounds if takes_person_out or takes_team_out(terms) else []


def stand_in_warnings(asked: TeamTerms, ruling: Ruling) -> tuple[Notice, ...]:
    """Their game may have ended while the organizer was typing."""
    name = asked.substitute if isinstance(asked, Withdraw | Disqualify) else None
    if not (name and ruling.takes_team_out) or ruling.stand_in:
        return ()
    detail = f"This player has no game under way, so there is none for {name} to finish."
    return (Notice("no_effect", detail, team=ruling.team, ruling=ruling.id),)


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
    return (
        _after_return(tournament, team, ruling, games, stamp) if ruling.takes_team_out else (tournament, [])
    )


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
    if ruling.taken_back:
        return _after_return(
            _announced(tournament, "teams.changed", team, stamp), team, ruling, others, stamp
        )
    return _after_leaving(_announced(tournament, "team.disqualified", team, stamp), team, others, stamp)


def players_of(tournament: Tournament, team: int) -> tuple[str, ...]:
    """Those who were entered, with each substitute in place."""
    players = tournament.roster.team(team).players
    for ruling in tournament.rulings.on(team):
        if isinstance(terms := ruling.terms, Disqualify) and terms.player and terms.substitute:
            out = name_key(terms.player)
            players = tuple(terms.substitute if name_key(player) == out else player for player in players)
    return players


def _as_it_applies(tournament: Tournament, team: int, terms: TeamTerms, games: Sequence[Game]) -> TeamTerms:
    """A team's substitute joins it for good. A person's only finishes their game, if one is under way."""
    if not isinstance(terms, Withdraw | Disqualify):
        return terms
    if tournament.settings.is_individual:
        if terms.substitute:
            _check_free_to_stand_in(tournament, terms.substitute, _under_way(games))
        return type(terms)(substitute=terms.substitute if _under_way(games) else None)
    if isinstance(terms, Disqualify) and terms.substitute:
        _check_plays_for(tournament, team, terms.player)
    elif terms.substitute:
        raise InvalidField(
            "substitute",
            "This is for people who enter alone. To replace a team's player, change its `players`.",
        )
    return terms


def _check_free_to_stand_in(tournament: Tournament, stand_in: str, games: Sequence[Game]) -> None:
    for name in (tournament.team(each).name for game in games for each in game.log.match.entrants):
        if name_key(name) == name_key(stand_in):
            raise InvalidField("substitute", f"{name} is in this game already, so name someone else.")


def _under_way(games: Sequence[Game]) -> list[Game]:
    return [game for game in games if not (game.is_final or (game.round.calling and is_unplayed(game)))]


def _after_leaving(
    tournament: Tournament, team: int, games: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    tournament, games = with_seats_given_up(tournament, team, games, stamp)
    games = [
        without_leavers(tournament, game, stamp) if team in game.round.pairing.by_team else game
        for game in games
    ]
    return redraw(tournament, stamp.at), games


def _after_return(
    tournament: Tournament, team: int, departure: Ruling, games: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    restored = [_without_forfeit(tournament, game, departure, team, stamp) for game in games]
    return redraw(with_places_given_back(tournament, departure, stamp), stamp.at), restored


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
