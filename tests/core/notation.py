"""Short ways to write down hands and results."""

from core.clock import Clock
from core.pairing import Match, Pairing
from core.presets import preset
from core.result import EndedBy, Outcome, Result, Results, SideResult
from core.round import Close, Round
from core.seats import Side
from core.settings import StandingsRules
from core.standings.ranking import standings
from core.tournament.roster import Roster, Signup
from core.tournament.tournament import Tournament
from tests.support.hall import START


def written(number, text, **more):
    """From "bid/tricks bid/tricks", north-south first. "2+3" is by partner, and "6b" is a blind bid."""
    ns, ew = map(_figures, text.split())
    return {"number": number, "ns": ns, "ew": ew, **more}


def _figures(text):
    bids, tricks = (part.split("+") if part else [] for part in text.split("/"))
    figures = {"bids": [int(bid.removesuffix("b")) for bid in bids], "tricks": list(map(int, tricks))}
    return figures | ({"blind": [bid.endswith("b") for bid in bids]} if "b" in text else {})


def sheet(*hands):
    return [written(number, text) for number, text in enumerate(hands, 1)]


def game(ns, ew, ns_score, ew_score, *, ns_penalty=0):
    """Two teams, by id, and their scores at the buzzer."""
    winner = None if ns_score == ew_score else Side.NS if ns_score > ew_score else Side.EW
    return SideResult(ns, ns_score, ns_penalty), SideResult(ew, ew_score), Outcome(EndedBy.TIME, winner)


def forfeit(ns, ew, ns_score, ew_score, *, winner=Side.NS):
    return SideResult(ns, ns_score), SideResult(ew, ew_score), Outcome(EndedBy.FORFEIT, winner)


def places(*rounds, **ranked_by):
    """The standings, by team, after these rounds. Each is a list of games; a bare id in it has the bye."""
    settings, closed, teams = preset("base"), [], set()
    settings = settings.model_copy(update={"standings": StandingsRules(**ranked_by)})
    for number, entries in enumerate(rounds, 1):
        byes = tuple(entry for entry in entries if isinstance(entry, int))
        games = [entry for entry in entries if entry not in byes]
        results = tuple(Result(table, ns, ew, outcome=end) for table, (ns, ew, end) in enumerate(games, 1))
        pairing = Pairing(tuple(Match(each.table, each.ns.team, each.ew.team) for each in results), byes)
        close = Close(START, EndedBy.TIME)
        closed.append(Round(number, 1, None, pairing, settings.rules, Clock(START), close, Results(results)))
        teams |= {*pairing.by_team, *byes}
    roster = Roster().entering([Signup(f"Team {id}") for id in range(1, max(teams) + 1)])
    tournament = Tournament("spring", "Spring Open", START, settings, roster, rounds=tuple(closed))
    return {place.team.card.team: place for place in standings(tournament, {}).places}
