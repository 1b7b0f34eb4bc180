"""A knockout, as someone with a pen would fill in its sheet. Only the blank sheet is the product's."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field


@dataclass
class Leg:
    round: int
    table: int
    ns: int
    ew: int
    scores: dict | None = None
    forfeited_by: int | None = None


@dataclass
class Match:
    """`teams` has None for each place that no team took."""

    part: str
    round: int
    due: list
    teams: list
    best_of: int
    by_total: bool
    legs: list = field(default_factory=list)
    # The winner, if a correction came too late to change it.
    stays_through: int | None = None

    def winner(self, gone):
        if self.stays_through:
            return self.stays_through
        if None in self.teams:
            return self.teams[0] or self.teams[1]
        wins, totals = Counter(), Counter()
        for played, leg in enumerate(self.legs, 1):
            if leg.forfeited_by and self.by_total:
                return self.other(leg.forfeited_by)
            if not (leg.scores or leg.forfeited_by):
                return None
            ahead = self.other(leg.forfeited_by) if leg.forfeited_by else max(self.teams, key=leg.scores.get)
            wins[ahead] += 1
            totals.update(leg.scores)
            if not self.by_total and 2 * wins[ahead] > self.best_of:
                return ahead
            if self.by_total and played >= self.best_of and len(set(totals.values())) == 2:
                return max(self.teams, key=totals.get)
        return next((self.other(team) for team in self.teams if team in gone), None)

    def loser(self, gone):
        return self.other(winner) if (winner := self.winner(gone)) else None

    def other(self, team):
        return self.teams[self.teams[0] == team]


class Knockout:
    def __init__(self, stage, seeds, blank_sheet):
        self.stage, self.seeds, self.sheet = stage, seeds, blank_sheet
        self.gone, self.bought_back = set(), set()
        # By id, the matches of the bracket's rounds up to `round`.
        self.matches, self.round = {}, 0

    def undecided(self):
        return [each for each in self.matches.values() if all(each.teams) and not each.winner(self.gone)]

    def moved_on(self):
        """As it will be when the next games start or, if there are none, at the end."""
        later = deepcopy(self)
        while not later.undecided() and any(slot["bracket_round"] > later.round for slot in self.sheet):
            later.round += 1
            for slot in self.sheet:
                if slot["bracket_round"] == later.round:
                    later._fill_in(slot)
        return later

    def fill_in_all_that_is_known(self, is_awaited):
        """With no regard to rounds. `is_awaited` is asked of each match whose loser could buy back."""
        self.matches, begun = {}, {id: each for id, each in self.matches.items() if each.legs}

        def is_known(source):
            match = self.matches.get(id := source["winner_of"] or source["loser_of"])
            if match is None or (all(match.teams) and not match.winner(self.gone)):
                return id is None
            may_buy = source["loser_of"] and self.stage.get("buy_back") and self._allows_buy_back(match)
            return not (may_buy and is_awaited(id, match.loser(self.gone)))

        for slot in self.sheet:
            self.round = slot["bracket_round"]
            known = [is_known(entrant["source"]) for entrant in slot["entrants"]]
            if slot["id"] in begun:
                self.matches[slot["id"]] = begun[slot["id"]]
            elif all(known):
                self._fill_in(slot)

    def may_buy_back(self):
        if not self.stage.get("buy_back"):
            return set()
        places = (
            entrant["source"]["loser_of"]
            for slot in self.sheet
            for entrant in slot["entrants"]
            if slot["bracket_round"] > self.round
        )
        lost = (self.matches[id] for id in places if id in self.matches)
        beaten = {each.loser(self.gone) for each in lost if self._allows_buy_back(each)}
        return beaten - self.gone - self.bought_back - {None}

    def _allows_buy_back(self, match):
        return match.part == "winners" and match.round <= self.stage.get("buy_back_until", match.round)

    def _fill_in(self, slot):
        part, final = slot["part"], self.matches.get("F1")
        if part == "second_final" and final.loser(self.gone) in (None, final.teams[1]):
            return
        is_last = slot["bracket_round"] == self.sheet[-1]["bracket_round"]
        is_final = part in ("final", "second_final") or (
            part == "winners" and is_last and self.stage["draw"] == "single_elimination"
        )
        best_of = self.stage.get("best_of", 1)
        if is_final:
            best_of = self.stage.get("final", {}).get("best_of", best_of)
        due = [self._team_from(entrant["source"], part) for entrant in slot["entrants"]]
        teams = [None if team in self.gone else team for team in due]
        by_total = self.stage.get("match_by") == "total"
        self.matches[slot["id"]] = Match(part, self.round, due, teams, best_of, by_total)

    def _team_from(self, source, part):
        if source["seed"]:
            return self.seeds[source["seed"] - 1] if source["seed"] <= len(self.seeds) else None
        if source["winner_of"]:
            return self.matches[source["winner_of"]].winner(self.gone)
        lost = self.matches[source["loser_of"]]
        team = lost.loser(self.gone)
        if part == "consolation":
            had_an_opponent = [each for each in self.matches.values() if team in each.due and all(each.due)]
            return team if len(had_an_opponent) == 1 else None
        if self.stage.get("buy_back") and lost.part == "winners":
            return team if team in self.bought_back and self._allows_buy_back(lost) else None
        return team
