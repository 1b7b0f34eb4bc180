"""A ruling given by mistake and taken back, beside a copy of the day on which it was never given."""

from tests.stateful.day import REASON
from tests.stateful.model.game import SIDES
from tests.support.hall import Organizer


def take_back_a_mistake(day, dice):
    if not (game := day.a_game(dice, lambda game: not game.is_final)):
        return None
    # So that each of these comes after any close so far.
    day.hall.wait(1)
    export = day.organizer.get("/export").ok().content
    mistaken, spared = (_imported(day.hall, export) for _ in range(2))
    path, mistake = _a_ruling(game, dice)
    given = mistaken.post(path, mistake)
    if given.status != 201:
        return None
    meanwhile = [_a_ruling(game, dice) for _ in range(dice.randint(1, 2))]
    if day.model.open_round and dice.random() < 0.5:
        meanwhile.append((f"/rounds/{day.model.open_round.number}/close", {"force": True}))
    for request in meanwhile:
        # A team cannot leave twice, so the mistake may bar what the other day allows.
        if mistaken.post(*request).status < 400:
            spared.post(*request).ok()
    mistaken.delete(f"{path}/{given['ruling']['id']}").ok()
    assert _results(mistaken) == _results(spared), (path, mistake, meanwhile)
    return "mistake taken back"


def _imported(hall, export):
    made = hall.admin.post("/v1/imports", export).ok()
    return Organizer(hall, made["id"], made["organizer_token"])


def _a_ruling(game, dice):
    """A penalty names its hand and its points, which would otherwise depend on the rulings before it."""
    side = dice.choice(SIDES)
    on_game, on_team = f"/rounds/{game.round.number}/games/{game.table}", f"/teams/{game.teams[side]}"
    path, terms = dice.choice(
        [
            (on_game, {"kind": "penalty", "side": side, "hand": 1, "points": 100}),
            (on_game, {"kind": "forfeit", "side": side}),
            (on_game, {"kind": "result", "ns": 355, "ew": 300, "keep_penalties": dice.random() < 0.5}),
            (on_team, {"kind": "withdraw"}),
            (on_team, {"kind": "disqualify"}),
        ]
    )
    return f"{path}/rulings", terms | {"reason": REASON}


def _results(organizer):
    """Of the rounds that have started, since later ones may be drawn differently."""
    rounds = [round for round in organizer.get("/rounds").ok()["rounds"] if round["started_at"]]
    games = [[game[key] for key in ("status", "winner", *SIDES)] for each in rounds for game in each["games"]]
    return games, organizer.get("/standings").ok().json


WEIGHTS = {take_back_a_mistake: 5}
OUTCOMES = {"mistake taken back"}
