"""Hands, and what becomes of them."""

from tests.stateful.day import REASON, timestamp
from tests.stateful.model.game import Figures, Line
from tests.support.hall import hand


def _dealt(dice, number):
    """From few enough figures that games and teams often end level."""
    return Figures(number, *dice.choice([(6, 6, 7), (6, 6, 6), (7, 6, 7), (6, 7, 6), (9, 4, 11), (2, 10, 3)]))


def _body(figures, **more):
    number, ns_bid, ew_bid, tricks = figures
    return hand(number, (ns_bid, tricks), (ew_bid, 13 - tricks), **more)


def too_late(game):
    return "round_closed" if game.round.closed else "game_over" if game.is_final else None


def _post(day, game, figures, played_at):
    """A table posts a hand. Says what became of it."""
    body = _body(figures, played_at=timestamp(played_at))
    if game.knows(figures):
        assert day.send(day.tablet(game), "POST", "/hands", body).status == 200
        return "hand sent again"
    if figures.number < game.next_hand:
        return day.send(day.tablet(game), "POST", "/hands", body, refused="hand_conflict")
    refused = too_late(game) or ("hand_out_of_order" if figures.number > game.next_hand else None)
    if day.send(day.tablet(game), "POST", "/hands", body, refused=refused):
        late = game.is_time_up(min(played_at, day.now))
        game.post(Line(figures, after_buzzer=late))
        return "buzzer hand" if late else "offline hand" if game.is_time_up(day.now) else "hand"
    game.hold(figures)
    return "hand held" if figures in game.held else None


def bid(day, dice):
    if game := day.a_game(dice, lambda game: not game.is_final):
        body = {"number": game.next_hand, "ns": {"bids": [3, 3]}, "ew": {"bids": [dice.randint(2, 7)]}}
        return day.send(day.tablet(game), "PUT", "/bids", body, refused=too_late(game)) and "bids"
    return None


def play_a_hand(day, dice):
    if day.model.open_round and (game := day.a_game(dice, lambda game: not game.is_final)):
        figures = _dealt(dice, game.next_hand + (dice.random() < 0.05))
        return _post(day, game, figures, day.now + dice.choice([0, 60, -900, -3000]))
    return None


def play_too_early(day, dice):
    rounds = day.organizer.get("/rounds").ok()["rounds"][len(day.model.rounds) :]
    if rounds and rounds[0]["games"]:
        tablet = day.organizer.tablet(rounds[0]["number"], rounds[0]["games"][0]["table"])
        day.send(tablet, "POST", "/hands", _body(_dealt(dice, 1)), refused="round_not_started")
        return "hand too early"
    return None


def come_back_online(day, dice):
    if game := day.a_game(dice, lambda game: game.finished or game.round.closed):
        return _post(day, game, _dealt(dice, game.next_hand + len(game.held)), day.now - 600)
    return None


def send_an_old_hand(day, dice):
    if (game := day.a_game(dice, lambda game: game.lines)) and game.lines:
        line = dice.choice(game.lines)
        figures = dice.choice([line.figures, *line.earlier, _dealt(dice, line.figures.number)])
        return _post(day, game, figures, day.now)
    return None


def admit_a_hand(day, dice):
    if game := day.a_game(dice, lambda game: not game.is_decided):
        figures, desk = _dealt(dice, game.next_hand), day.at(game, day.official(dice, "scorer"))
        refused = "game_over" if game.is_decided else None
        if day.send(desk, "POST", "/hands", _body(figures, reason=REASON), refused=refused):
            game.admit(figures)
            game.held = [each for each in game.held if each != figures]
            return "hand admitted"
    return None


def _corrector(day, dice, game, number):
    """Who changes the hand, their client, and any refusal that they are due."""
    if dice.random() < 0.4:
        return "official", day.at(game, day.official(dice, "scorer")), None
    return "table", day.tablet(game), None if game.table_may_change(number) else "organizer_only"


def correct_a_hand(day, dice):
    if (game := day.a_game(dice, lambda game: game.lines)) and game.lines:
        line = dice.choice([*game.lines, game.lines[-1]])
        figures = _dealt(dice, line.figures.number)
        who, client, refused = _corrector(day, dice, game, figures.number)
        body = _body(figures, reason=REASON) if who == "official" else _body(figures)
        accepted = day.send(client, "PUT", f"/hands/{figures.number}", body, refused=refused)
        if accepted and (figures != line.figures or line.struck):
            line.struck = False
            line.earlier.append(line.figures)
            line.figures = figures
            line.corrected_by_official |= who == "official"
            return f"correction by {who}"
    return None


def remove_a_hand(day, dice):
    if (game := day.a_game(dice, lambda game: game.lines)) and game.lines:
        who, client, refused = _corrector(day, dice, game, len(game.lines))
        query = "?reason=Misdeal" if who == "official" else ""
        if day.send(client, "DELETE", f"/hands/{len(game.lines)}{query}", refused=refused):
            game.lines.pop()
            return f"removal by {who}"
    return None


def strike_a_hand(day, dice):
    if (game := day.a_game(dice, lambda game: len(game.lines) > 1)) and len(game.lines) > 1:
        line = dice.choice(game.lines[:-1])
        day.send(
            day.at(game, day.official(dice, "scorer")),
            "DELETE",
            f"/hands/{line.figures.number}?reason=A%20copy",
        )
        line.struck = line.corrected_by_official = True
        return "hand struck"
    return None


def finish_a_game(day, dice):
    if game := day.a_game(dice, lambda game: not game.is_final):
        time_up = game.is_time_up(day.now)
        by_table = dice.random() < (0.9 if time_up else 0.2)
        refused = "time_not_up" if by_table and not (time_up or game.is_final) else None
        client = day.tablet(game) if by_table else day.at(game)
        if day.send(client, "POST", "/finish", refused=refused) and not game.is_final:
            game.finished, game.finished_by_table = "time" if time_up else "organizer", by_table
            return "finish by table" if by_table else "finish by organizer"
    return None


def take_back_a_finish(day, dice):
    if (game := day.a_game(dice, lambda game: game.finished and not game.round.closed)) and game.finished:
        by_table = dice.random() < 0.3
        not_theirs = "organizer_only" if by_table and not game.finished_by_table else None
        client = day.tablet(game) if by_table else day.at(game)
        if day.send(client, "DELETE", "/finish", refused="round_closed" if game.round.closed else not_theirs):
            game.finished = None
            return "finish taken back"
    return None


def _misfit(game, hands):
    for number, figures in enumerate(hands, game.next_hand):
        if figures.number != number:
            return "hand_conflict" if figures.number < number else "hand_out_of_order"
    return None


def accept_held_hands(day, dice):
    if (game := day.a_game(dice, lambda game: game.held)) and game.held:
        hands = sorted((each for each in game.held if not game.knows(each)), key=lambda each: each.number)
        if day.send(day.at(game), "POST", "/held", refused=_misfit(game, hands)):
            for figures in hands:
                game.admit(figures)
            game.held = []
            return "held hands accepted"
    return None


def drop_held_hands(day, dice):
    if (game := day.a_game(dice, lambda game: game.held)) and game.held:
        day.send(day.at(game), "DELETE", "/held")
        game.held = []
        return "held hands dropped"
    return None


WEIGHTS = {
    bid: 1,
    play_a_hand: 24,
    play_too_early: 1,
    come_back_online: 3,
    send_an_old_hand: 2,
    admit_a_hand: 2,
    correct_a_hand: 5,
    remove_a_hand: 3,
    strike_a_hand: 3,
    finish_a_game: 7,
    take_back_a_finish: 4,
    accept_held_hands: 2,
    drop_held_hands: 1,
}
OUTCOMES = {
    "bids",
    "hand",
    "buzzer hand",
    "offline hand",
    "hand too early",
    "hand sent again",
    "hand admitted",
    "hand held",
    "held hands accepted",
    "held hands dropped",
    "correction by table",
    "correction by official",
    "removal by table",
    "removal by official",
    "hand struck",
    "finish by table",
    "finish by organizer",
    "finish taken back",
}
