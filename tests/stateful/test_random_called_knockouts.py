"""Random knockouts called to tables, whose games end in any order, against the independent model.

`RANDOM_CALLED_KNOCKOUTS=200 pytest tests/stateful` runs more of them, with larger fields.
"""

import os
from contextlib import closing
from dataclasses import replace
from random import Random

from tests.stateful.day import REASON
from tests.stateful.model.knockout import Knockout, Leg
from tests.stateful.test_random_play_offs import PlayOff, a_knockout
from tests.support.hall import Hall
from tests.support.stages import codes, result, withdraw

BUY_BACK_SECONDS = 20


def teams_of(entry):
    return entry["ns"]["team"]["id"], entry["ew"]["team"]["id"]


class CalledPlayOff(PlayOff):
    def __init__(self, hall, dice, most_teams):
        self.hall, self.dice = hall, dice
        stage = a_knockout(dice, teams := dice.randint(2, most_teams))
        self.tables = dice.randint(1, teams // 2)
        waits = {"buy_back_seconds": BUY_BACK_SECONDS} if stage.get("buy_back") else {}
        self.organizer = hall.tournament(teams, stages=[stage | waits | {"tables": self.tables}])
        self.organizer.post("/draw", {"seed": "spring"}).ok()
        blank = self.organizer.get("/bracket").ok()
        self.model = Knockout(stage, [team["id"] for team in blank["seeds"]], blank["games"])
        self.organizer.post("/rounds/1/start").ok()
        # By the id of the match lost: its loser, and when its time to buy back ends.
        self.offers, self.seconds = {}, 0
        self.at_tables, self.held = {}, []

    def is_awaited(self, id, loser):
        if self.offers.get(id, [None])[0] != loser:
            self.offers[id] = loser, self.seconds + BUY_BACK_SECONDS
        self.asked.add(id)
        return loser in self.may_buy_back()

    def may_buy_back(self):
        running = {team for team, until in self.offers.values() if until > self.seconds}
        return running - self.model.gone - self.model.bought_back - {None}

    def follow_the_queue(self):
        """Every game that the model could play is there, and no other. No table stands empty beside one."""
        model, queue, self.asked = self.model, self.organizer.queue(), set()
        model.fill_in_all_that_is_known(self.is_awaited)
        self.offers = {id: offer for id, offer in self.offers.items() if id in self.asked}
        between_games = [each for each in model.undecided() if all(map(has_ended, each.legs))]
        due = {tuple(match.teams): match for match in between_games}
        playing = {(each["round"], each["table"]): teams_of(each) for each in queue["playing"]}
        assert self.at_tables.keys() <= playing.keys()
        for address in playing.keys() - self.at_tables.keys():
            match = due.pop(playing[address])
            match.legs.append(leg := Leg(*address, *playing[address]))
            self.at_tables[address] = match, leg
        assert sorted(map(teams_of, queue["waiting"])) == sorted(due)
        busy = [team for teams in playing.values() for team in teams]
        assert len(busy) == len(set(busy))
        ready = [each for each in queue["waiting"] if not (each["held"] or set(busy) & set(teams_of(each)))]
        assert len(playing) == self.tables or not ready
        self.held = [(each["round"], each["table"]) for each in queue["waiting"] if each["held"]]
        self.is_over = not (playing or due or self.may_buy_back())
        assert self.is_over == (self.organizer.get()["status"] == "finished")

    def a_game_in_play(self):
        return self.at_tables.pop(self.dice.choice(sorted(self.at_tables)))

    def end_a_game(self):
        if not self.at_tables:
            return None
        match, leg = self.a_game_in_play()
        self.enter(leg)
        return "game added" if len(match.legs) > match.best_of else "result"

    def forfeit(self):
        if not self.at_tables:
            return None
        _, leg = self.a_game_in_play()
        ruling = {"kind": "forfeit", "side": "ew", "reason": REASON}
        self.organizer.game(leg.round, leg.table).post("/rulings", ruling).ok()
        leg.forfeited_by = leg.ew
        return "forfeit"

    def correct(self):
        """Mostly one of the latest games, since the others are fixed."""
        model = self.model
        games = [(id, leg) for id, match in model.matches.items() for leg in match.legs if leg.scores]
        if not games:
            return None
        id, leg = self.dice.choice(games[-self.dice.choice([3, len(games)]) :])
        match, scores = model.matches[id], self.dice.sample([100, 200, 300], 2)
        was, fed = match.winner(model.gone), self.fed_by(id)
        is_fed = any(each.legs for each in fed)
        reply = result(self.organizer, leg.round, leg.table, *scores)
        before, leg.scores = leg.scores, dict(zip((leg.ns, leg.ew), scores, strict=True))
        match_after = replace(match, stays_through=None)
        if "next_round_started" in codes(reply):
            has_led_to_a_bye = any(not all(each.teams) for each in fed)
            is_closed = self.organizer.get(f"/rounds/{match.legs[-1].round}")["status"] == "closed"
            assert is_fed or has_led_to_a_bye or (is_closed and not match_after.winner(set()))
            match.stays_through = was
            return "corrected too late"
        if before != leg.scores:
            match.stays_through = None
        now = match.winner(model.gone)
        assert now == was or not is_fed
        return "corrected" if now == was else "new winner" if now else "match opened again"

    def fed_by(self, id):
        fed = (
            self.model.matches.get(slot["id"])
            for slot in self.model.sheet
            if any(id in entrant["source"].values() for entrant in slot["entrants"])
        )
        return [match for match in fed if match]

    def hold_back(self):
        if not self.at_tables or any(each.stays_through for each in self.model.matches.values()):
            return None
        match, leg = self.a_game_in_play()
        self.organizer.game(leg.round, leg.table).put("/place", {"at_table": None, "held": True}).ok()
        match.legs.remove(leg)
        return "held back"

    def release(self):
        if not self.held:
            return None
        self.organizer.game(*self.dice.choice(self.held)).put("/place", {"at_table": None}).ok()
        return "released"

    def withdraw(self):
        if self.model.gone:
            return None
        withdraw(self.organizer, team := self.dice.choice(self.model.seeds))
        self.model.gone.add(team)
        for address, (_, leg) in list(self.at_tables.items()):
            if team in (leg.ns, leg.ew):
                leg.forfeited_by = team
                del self.at_tables[address]
        return "withdrawal"

    def buy_back(self):
        if not (teams := sorted(self.may_buy_back())):
            return None
        team = self.dice.choice(teams)
        self.organizer.post(f"/teams/{team}/rulings", {"kind": "buy_back", "reason": "Paid"}).ok()
        self.model.bought_back.add(team)
        return "buy-back"

    def wait(self):
        before = self.may_buy_back()
        self.seconds += 10
        self.hall.wait(10)
        return "buy-back lapsed" if before - self.may_buy_back() else "waited"

    def check_the_bracket(self):
        shown, model = self.organizer.get("/bracket").ok().json, self.model
        assert {each["team"]["id"] for each in shown["buy_back_deadlines"]} == self.may_buy_back()
        assert {team["id"] for team in shown["may_buy_back"]} == self.may_buy_back()
        for game in shown["games"]:
            if (match := model.matches.get(game["id"])) and all(match.teams):
                assert (game["winner"] and game["winner"]["id"]) == match.winner(model.gone), game


def has_ended(leg):
    return leg.scores or leg.forfeited_by


WEIGHTS = {
    CalledPlayOff.end_a_game: 12,
    CalledPlayOff.correct: 5,
    CalledPlayOff.wait: 3,
    CalledPlayOff.buy_back: 5,
    CalledPlayOff.hold_back: 1.5,
    CalledPlayOff.release: 2,
    CalledPlayOff.forfeit: 0.6,
    CalledPlayOff.withdraw: 0.3,
    CalledPlayOff.move: 0.4,
}
OUTCOMES = {
    *("new winner", "match opened again", "corrected too late", "held back", "withdrawal", "moved"),
    *("game added", "buy-back", "buy-back lapsed", "losers", "second_final", "third_place", "consolation"),
}


def play_off(seed, most_teams):
    dice, reached = Random(seed), set()
    with closing(Hall()) as hall:
        day = CalledPlayOff(hall, dice, most_teams)
        day.follow_the_queue()
        while not day.is_over:
            [action] = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))
            if outcome := action(day):
                print(f"Play-off {seed}, {day.model.stage}: {outcome}")
                reached.add(outcome)
                hall.settle()
                day.follow_the_queue()
                day.check_the_bracket()
        day.move()
        return reached | day.check_the_places()


def test_any_called_knockout_ends_as_the_rules_say(caplog):
    reached = set()
    for seed in range(int(os.environ.get("RANDOM_CALLED_KNOCKOUTS", "0"))):
        reached |= play_off(seed, most_teams=20)
    # The first three reach every outcome between them, unless the order of calls has changed.
    for seed in (0, 10, 12, *range(13, 60)):
        if OUTCOMES - reached:
            reached |= play_off(seed, most_teams=8)
    assert OUTCOMES - reached == set()
    assert not [record for record in caplog.records if record.exc_info]
