"""Setting up and playing a stage whose games are called to tables."""

from tests.support.hall import hand

ONE_HAND = {"rules": {"max_hands": 1}}


def paired(hall, *rounds, tables=2, teams=None, fixed=None, **settings):
    """Each round is a list of (ns, ew), numbered from 1. `fixed` has a table for some teams."""
    stage = {"draw": "manual", "rounds": len(rounds), "tables": tables, "rematches": True}
    organizer = hall.tournament(teams or 2 * len(rounds[0]), stages=[stage], **settings)
    for team, table in (fixed or {}).items():
        organizer.patch(f"/teams/{team}", {"fixed_table": table}).ok()
    for number, games in enumerate(rounds, 1):
        listed = [{"table": n, "ns": ns, "ew": ew} for n, (ns, ew) in enumerate(games, 1)]
        organizer.put(f"/rounds/{number}/games", {"games": listed}).ok()
    organizer.post("/rounds/1/start").ok()
    return organizer


def play(organizer, table):
    """That table's tablet ends its game, under ONE_HAND."""
    tablet = organizer.table(table)
    game = tablet.get(f"/tables/{table}").ok()["game"]
    at_game = tablet.at(f"/rounds/{game['round']}/games/{game['table']}")
    at_game.post("/hands", hand(1, (7, 8), (6, 5))).ok()
    return at_game


FIRST, SECOND = [(1, 2), (3, 4), (5, 6)], [(1, 3), (2, 5), (4, 6)]
