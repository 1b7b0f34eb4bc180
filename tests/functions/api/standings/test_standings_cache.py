import gzip
from dataclasses import replace
from datetime import timedelta

from functions.api.app import Api
from tests.support.hall import Client, hand


def test_the_publics_standings_linger_over_a_hand_but_not_over_a_ruling_or_for_an_organizer(hall):
    organizer = hall.started(teams=10)
    screen = Client(Api(replace(hall.deps, linger=timedelta(seconds=0.1))), organizer.path)

    def best_live_score(client):
        hall.settle()
        return max(row["live_score"] for row in client.get("/standings").ok()["standings"])

    assert best_live_score(screen) == 0
    organizer.game().post("/hands", hand(1, (7, 7), (6, 6))).ok()
    hall.wait(0.9)
    assert (best_live_score(screen), best_live_score(screen.using(organizer.token))) == (0, 70)
    hall.wait(0.1)
    assert best_live_score(screen) == 70

    organizer.post("/teams/3/rulings", {"kind": "adjust", "points": 5, "reason": "Brought the cards"}).ok()
    assert screen.get("/standings")["standings"][0]["points"] == 5


def test_long_standings_are_gzipped_only_for_those_who_ask(hall):
    public, asking = hall.started(teams=200).public, {"Accept-Encoding": "gzip"}
    plain, zipped = public.get("/standings"), public.get("/standings", headers=asking)
    assert gzip.decompress(zipped.content) == plain.content
    assert public.send("HEAD", "/standings", headers=asking).content == b""
    assert public.get("/standings", headers=asking | {"If-None-Match": zipped.headers["ETag"]}).status == 304
