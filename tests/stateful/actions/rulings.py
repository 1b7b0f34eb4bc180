"""Rulings on games and on teams, and taking them back."""

from tests.stateful.actions.play import too_late
from tests.stateful.day import REASON
from tests.stateful.model.game import SIDES, ExtraTime, Forfeit, Paper, Penalty

GAME_RULINGS = {Penalty: "penalty", Forfeit: "forfeit", Paper: "result", ExtraTime: "extra_time"}
TEAM_RULINGS = {
    "withdraw": {"kind": "withdraw"},
    "disqualify": {"kind": "disqualify"},
    "substitute": {"kind": "disqualify", "player": "Ann", "substitute": "Bob"},
    "adjust up": {"kind": "adjust", "points": 50},
    "adjust down": {"kind": "adjust", "points": -61},
    "tiebreak": {"kind": "tiebreak"},
}


def _rule(day, game, ruling, fields, client=None, refused=None):
    body = {"kind": GAME_RULINGS[type(ruling)], "reason": REASON, **fields}
    if reply := day.send(day.at(game, client), "POST", "/rulings", body, refused=refused):
        game.rulings[reply["ruling"]["id"]] = ruling
        game.ruled_at[reply["ruling"]["id"]] = day.now
        return body["kind"]
    return None


def penalize(day, dice):
    if game := day.a_game(dice):
        fields = {"side": dice.choice(SIDES)} | dice.choice([{}, {"points": 25}, {"books": 2}])
        if (counted := game.score().hands) and dice.random() < 0.3:
            fields["hand"] = dice.randint(1, counted)
        points, books = fields.get("points", 0 if "books" in fields else 100), fields.get("books", 0)
        penalty = Penalty(fields["side"], fields.get("hand") or game.hand_for_a_penalty(), points, books)
        return _rule(day, game, penalty, fields, day.official(dice, "monitor"))
    return None


def forfeit(day, dice):
    if game := day.a_game(dice):
        side = dice.choice([*SIDES, "both"])
        return _rule(day, game, Forfeit(SIDES if side == "both" else (side,)), {"side": side})
    return None


def enter_a_paper_result(day, dice):
    if game := day.a_game(dice):
        scores = {side: dice.choice([-60, 0, 61, 355]) for side in SIDES}
        keeps = dice.random() < 0.5
        return _rule(
            day, game, Paper(scores, keeps), scores | {"keep_penalties": keeps}, day.official(dice, "scorer")
        )
    return None


def give_extra_time(day, dice):
    if game := day.a_game(dice, lambda game: not game.is_final):
        return _rule(day, game, ExtraTime(300, day.now), {"seconds": 300}, refused=too_late(game))
    return None


def take_back_a_game_ruling(day, dice):
    on_teams = {id for team in day.model.teams.values() for id in team.rulings}
    if rulings := [(game, id) for game in day.model.games for id in game.rulings if id not in on_teams]:
        game, id = dice.choice(rulings)
        day.send(day.at(game), "DELETE", f"/rulings/{id}")
        return f"{GAME_RULINGS[type(day.model.take_back_on_game(game, id))]} taken back"
    return None


def rule_on_a_team(day, dice):
    (id, team), name = dice.choice(list(day.model.teams.items())), dice.choice(list(TEAM_RULINGS))
    if (left_alone := _opponents_of_leavers(day.model)) and dice.random() < 0.4:
        id, name = dice.choice(left_alone), "withdraw"
        team = day.model.teams[id]
    already = {"withdraw": ("withdrawn", "disqualified"), "disqualify": ("disqualified",)}
    refused = "wrong_state" if team.status in already.get(name, ()) else None
    body = TEAM_RULINGS[name] | {"reason": REASON}
    if reply := day.send(day.organizer, "POST", f"/teams/{id}/rulings", body, refused=refused):
        team.rulings[reply["ruling"]["id"]] = TEAM_RULINGS[name]
        team.ruled_during[reply["ruling"]["id"]] = day.model.open_round
        return name
    return None


def _opponents_of_leavers(model):
    seats = model.open_round.seats.values() if model.open_round else ()
    return [id for two in seats for id, other in (two, two[::-1]) if model.teams[other].departure]


def take_back_a_team_ruling(day, dice):
    if rulings := [(id, ruling) for id, team in day.model.teams.items() for ruling in team.rulings]:
        id, ruling = dice.choice(rulings)
        day.send(day.organizer, "DELETE", f"/teams/{id}/rulings/{ruling}")
        terms = day.model.take_back(id, ruling)
        return next(f"{name} taken back" for name in TEAM_RULINGS if TEAM_RULINGS[name] == terms)
    return None


WEIGHTS = {
    penalize: 4,
    forfeit: 2,
    enter_a_paper_result: 2,
    give_extra_time: 3,
    take_back_a_game_ruling: 5,
    rule_on_a_team: 7,
    take_back_a_team_ruling: 6,
}
OUTCOMES = {name + end for name in (*GAME_RULINGS.values(), *TEAM_RULINGS) for end in ("", " taken back")}
