"""What happens at the tables, and to single games. Each action names what it achieved, if anything."""

from tests.stateful.calling.day import MOST_TABLES, TURN_SECONDS
from tests.stateful.day import REASON
from tests.support.hall import hand


def a_game(day, dice, suits):
    games = [game for game in day.model.games.values() if suits(game)]
    return dice.choice(games) if games else None


def _hand(game, number, tricks, **more):
    played = hand(number, ns=(tricks, tricks), ew=(13 - tricks, 13 - tricks), **more)
    played["ns"]["team"], played["ew"]["team"] = game.teams
    return played


def _next_hand(day, dice, game):
    return _hand(game, len(game.hands) + 1, dice.choice([4, 4, 6, 7, 9, 9]), entry_id=f"{next(day.serial)}")


def play_a_hand(day, dice):
    if not (game := a_game(day, dice, lambda game: game.is_at_table and not game.is_final)):
        return None
    played = _next_hand(day, dice, game)
    if not day.send("POST", f"{game.path}/hands", played, by=day.tablets[game.at_table]):
        return None
    game.hands[played["entry_id"]], game.frees_at = played["ns"]["tricks"][0], day.now + TURN_SECONDS
    return "hand after the buzzer" if game.is_time_up else "hand"


def send_a_stray_hand(day, dice):
    """From a table that the game has left, or was never at."""
    game = a_game(day, dice, lambda game: game.tables)
    if not game or (table := dice.randint(1, MOST_TABLES)) == (game.is_at_table and game.at_table):
        return None
    _is_not_counted(day, dice, game, table)
    return "late hand" if table in game.tables else "hand from another table"


def _is_not_counted(day, dice, game, table):
    codes = (
        ("game_over", "wrong_game", "round_closed") if table in game.tables else ("forbidden", "wrong_game")
    )
    played = _next_hand(day, dice, game)
    assert not day.send("POST", f"{game.path}/hands", played, by=day.tablets[table], may_refuse=codes), game


def confirm(day, dice):
    game = a_game(day, dice, lambda game: game.is_at_table and game.is_final and day.now < game.frees_at)
    if not game or game.is_forfeit or game.ruling:
        return None
    for side in ("ns", "ew"):
        if not day.send("POST", f"{game.path}/confirm", {"side": side}, by=day.tablets[game.at_table]):
            return None
    game.frees_at = day.now
    return "confirmed"


def correct_a_hand(day, dice):
    """Mostly in a game that has just ended, since that is what a call may rest on."""
    games = sorted((game for game in day.model.stage_games if game.hands), key=lambda game: game.frees_at)
    if not games:
        return None
    game = dice.choice(games[-dice.choice([1, 3, 99]) :])
    number, tricks = len(game.hands), dice.choice([4, 7, 9])
    correction = _hand(game, number, tricks, reason=REASON)
    if not day.send("PUT", f"{game.path}/hands/{number}", correction):
        return None
    game.hands[list(game.hands)[-1]], game.frees_at = tricks, day.now + TURN_SECONDS
    was_freed = game.is_freed
    day.look()
    return "freed game opened again" if was_freed and not game.is_final else "correction"


def remove_a_hand(day, dice):
    if not (game := a_game(day, dice, lambda game: game.hands and game.round in day.open_rounds)):
        return None
    if not day.send("DELETE", f"{game.path}/hands/{len(game.hands)}?reason=Misdeal"):
        return None
    game.hands.popitem()
    game.frees_at = day.now + TURN_SECONDS
    return "hand removed"


def rule_on_a_game(day, dice):
    in_hand = day.model.stage_number
    if not (
        game := a_game(day, dice, lambda game: game.stage == in_hand and not (game.is_final or game.ruling))
    ):
        return None
    _rule(day, dice, game)
    return game.ruling and ("ruling at a table" if game.is_at_table else "ruling in the queue")


def settle_a_level_game(day, dice):
    """A correction after its round's close can leave a knockout game with no winner."""
    level = [each for each in day.queue["warnings"] if each["code"] == "level_game"]
    if level:
        _rule(day, dice, day.model.games[level[0]["round"], level[0]["table"]])
    return level and "level game settled"


def _rule(day, dice, game):
    ns, ew = dice.sample([100, 200, 300], 2)
    terms = dice.choice([{"kind": "forfeit", "side": "ew"}, {"kind": "result", "ns": ns, "ew": ew}])
    if reply := day.send("POST", f"{game.path}/rulings", terms | {"reason": REASON}):
        game.ruling, game.frees_at = (reply["ruling"]["id"], terms), day.now


def take_back_a_ruling(day, dice):
    if not (game := a_game(day, dice, lambda game: game.ruling and game.round in day.open_rounds)):
        return None
    if not day.send("DELETE", f"{game.path}/rulings/{game.ruling[0]}"):
        return None
    game.ruling, game.frees_at = None, day.now + TURN_SECONDS
    return "ruling taken back"


def place_a_game(day, dice):
    model = day.model
    game = a_game(day, dice, lambda game: game.stage == model.stage_number and not game.is_final)
    if not game or not model.is_calling(day.now) or game.is_freed:
        return None
    table = dice.choice([*model.free_tables] * 4 + [dice.randint(1, MOST_TABLES)])
    others = [each for each in model.playing if each is not game]
    bars = {
        "table_closed": table not in model.open_tables and table != game.at_table,
        "table_busy": any(each.at_table == table for each in others),
        "team_busy": any(set(each.teams) & set(game.teams) for each in others),
    }
    codes = [code for code, applies in bars.items() if applies]
    if not (reply := day.send("PUT", f"{game.path}/place", {"at_table": table}, may_refuse=codes)):
        return "place refused"
    assert (codes, reply["at_table"]) == ([], table)
    game.is_held = False
    if game.is_at_table and game.at_table != table:
        _is_not_counted(day, dice, game, game.at_table)
    return "moved" if game.is_at_table else "called by hand"


def send_back(day, dice):
    in_hand = day.model.stage_number
    game = a_game(day, dice, lambda game: game.stage == in_hand and not (game.is_final or game.hands))
    return game and put_in_the_queue(day, game, held=dice.random() < 0.5)


def release(day, dice):
    game = a_game(day, dice, lambda game: game.is_held and game.is_waiting)
    return game and put_in_the_queue(day, game, held=False)


def put_in_the_queue(day, game, held):
    if not day.send("PUT", f"{game.path}/place", {"at_table": None, "held": held}):
        return None
    game.is_held, game.at_table = held, None
    return "held back" if held else "sent back"


WEIGHTS = {
    play_a_hand: 40,
    send_a_stray_hand: 4,
    confirm: 8,
    correct_a_hand: 7,
    remove_a_hand: 2,
    rule_on_a_game: 3,
    settle_a_level_game: 10,
    take_back_a_ruling: 3,
    place_a_game: 4,
    send_back: 3,
    release: 4,
}
OUTCOMES = {
    *("hand", "hand after the buzzer", "late hand", "hand from another table", "confirmed", "correction"),
    *("freed game opened again", "ruling at a table", "ruling in the queue", "ruling taken back"),
    *("place refused", "moved", "called by hand", "held back", "sent back", "hand removed"),
}
