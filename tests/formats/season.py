"""A season in mid-play: two nights played, one of them not to count, and a third under way."""

from tests.core.notation import written
from tests.formats.eventful import answers
from tests.support.hall import Organizer
from tests.support.league import League


def play_season(hall):
    league = League.made(hall, 4, {"by": "places", "places": [10, 7, 4], "best": 2})
    league.patch("/members/1", {"players": ["Ann", "Bob"], "group": "Lees", "fixed_table": 1, "seed": 2}).ok()
    league.played({1: 300, 2: 100, 3: 300, 4: 100})
    league.played({2: 250, 3: 150}, counts=False)
    tonight = league.night([1], stages=[{"draw": "random", "rounds": 1}])
    tonight.post("/teams", {"teams": [{"name": "Walk-ins"}]}).ok()
    tonight.post("/draw", {"seed": "winter"}).ok()
    tonight.post("/rounds/1/start").ok()
    tonight.tablet().post("/hands", written(1, "7/7 6/6")).ok()
    hall.settle()
    return League(hall, league.post("/token").ok())


def nights_of(league):
    return [Organizer(league.hall, night["id"], league.token) for night in league.get()["nights"]]


def season_answers(league):
    """Less the ids, which a move changes."""
    season, nights = league.get().ok().json, list(map(answers, nights_of(league)))
    for named in (season, *season["nights"], *(night[""]["season"] for night in nights)):
        del named["id"]
    return {"season": season, "nights": nights}
