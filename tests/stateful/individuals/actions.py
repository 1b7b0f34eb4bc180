"""What can happen on a night of individuals. Each gives a word for what it did, or None if it could not."""

from tests.support.hall import Organizer, hand


def _hand(game, number, tricks):
    posted = hand(number, (tricks, tricks), (13 - tricks, 13 - tricks))
    posted["ns"]["members"], posted["ew"]["members"] = game.seats[:2], game.seats[2:]
    return posted


def play_a_hand(night, dice):
    if not (games := night.in_play()):
        return None
    at, game = dice.choice(list(games.items()))
    game.hands.append(dice.randint(4, 9))
    night.desk.game(*at).post("/hands", _hand(game, len(game.hands), game.hands[-1])).ok()
    return "hand"


def correct_a_hand(night, dice):
    games = [((n, table), game) for n, round in night.rounds.items() for table, game in round.games.items()]
    if not (games := [each for each in games if each[1].hands]):
        return None
    at, game = dice.choice(games)
    game.hands[0] = dice.randint(4, 9)
    night.desk.game(*at).put("/hands/1", _hand(game, 1, game.hands[0]) | {"reason": "Miscounted"}).ok()
    return "correction"


def move_on(night, dice):
    """Start the next round or stage, or end the last."""
    if any(round.is_open for round in night.rounds.values()):
        if night.is_called or night.in_play():
            return None
        number = max(number for number, round in night.rounds.items() if round.is_open)
        night.desk.post(f"/rounds/{number}/close").ok()
        return "close"
    closed = sum(round.status == "closed" for round in night.rounds.values())
    night.desk.post(f"/rounds/{closed + 1}/start").ok()
    return "start"


def leave(night, dice):
    if len(night.present) <= 5:
        return None
    person, has_stand_in = dice.choice(night.present), dice.random() < 0.5
    ruling = {"kind": dice.choice(["withdraw", "disqualify"]), "reason": "Went home"}
    ruling |= {"substitute": "Zoe"} if has_stand_in else {}
    games = {at: game for at, game in night.open_games().items() if person in game.seats}
    under_way = {
        at: game for at, game in games.items() if at in night.in_play() or (game.hands and not game.is_over)
    }
    taken_over = min(under_way, key=lambda at: at not in night.seated, default=None) if has_stand_in else None
    night.departures[person] = night.desk.post(f"/teams/{person}/rulings", ruling).ok()["ruling"]["id"]
    outcome = "leaver"
    for at, game in games.items():
        if at == taken_over:
            game.stood_in_for.add(person)
            outcome = "stand-in"
        elif at not in under_way and not game.is_over:
            outcome = "seat given up"
        elif not game.is_played_out:
            game.leavers.setdefault(game.side_of(person), person)
            outcome = "forfeit"
    return outcome


def come_back(night, dice):
    """The latest to leave, so that no other's forfeit takes the place of theirs."""
    if not night.departures:
        return None
    person, ruling = night.departures.popitem()
    night.desk.delete(f"/teams/{person}/rulings/{ruling}").ok()
    for game in (game for round in night.rounds.values() for game in round.games.values()):
        game.stood_in_for.discard(person)
        game.leavers = {side: leaver for side, leaver in game.leavers.items() if leaver != person}
    return "return"


def arrive_late(night, dice):
    night.people.append(len(night.people) + 1)
    night.desk.post("/teams", {"teams": [{"name": f"Latecomer {night.people[-1]}"}]}).ok()
    return "arrival"


def change_a_partner(night, dice):
    """South gives the seat to someone who sits out, and a tablet that has not heard sends a hand."""
    blank = [(at, game) for at, game in night.in_play().items() if not (game.hands or game.stood_in_for)]
    if not blank:
        return None
    (number, table), game = dice.choice(blank)
    round = night.rounds[number]
    if not (takers := [each for each in round.byes if each in night.present]):
        return None
    seats = {each: other.seats for each, other in round.games.items()}
    seats[table] = (game.seats[0], takers[0], *game.seats[2:])
    games = [{"table": each, "ns": four[:2], "ew": four[2:]} for each, four in seats.items()]
    byes = [game.seats[1] if each == takers[0] else each for each in round.byes]
    night.desk.put(f"/rounds/{number}/games", {"games": games, "byes": byes}).ok()
    assert night.desk.game(number, table).post("/hands", _hand(game, 1, 7)).refusal == (409, "wrong_game")
    return "new partner"


def move_to_another_server(night, dice):
    made = night.hall.admin.post("/v1/imports", night.desk.get("/export").ok().content).ok()
    night.desk = Organizer(night.hall, made["id"], made["organizer_token"])
    return "export"


WEIGHTS = {
    play_a_hand: 14,
    move_on: 10,
    leave: 4,
    come_back: 2,
    correct_a_hand: 1,
    arrive_late: 1,
    change_a_partner: 1,
    move_to_another_server: 1,
}
OUTCOMES = {
    "stand-in",
    "seat given up",
    "forfeit",
    "return",
    "arrival",
    "new partner",
    "correction",
    "export",
}
