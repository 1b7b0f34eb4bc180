import csv
import io

import pytest

from tests.support.hall import hand


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply.ok().content.decode("utf-8-sig"))))


def test_the_file_has_the_rows_of_the_screen_with_a_negative_score_as_a_number(organizer):
    organizer.game().post("/hands", hand(1, (7, 8), (6, 5))).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    rows = rows_of(organizer.public.get("/standings?format=csv"))
    assert [(row["rank"], row["team"], row["points"], row["round_1"]) for row in rows] == [
        (str(place["rank"]), place["team"]["name"], str(place["points"]), str(place["round_points"][0]))
        for place in organizer.get("/standings")["standings"]
    ]
    assert (rows[-1]["points"], rows[-1]["round_2"]) == ("-60", "")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("=1+1", "'=1+1"),
        ("+Aces", "'+Aces"),
        ("-60", "'-60"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Aces;=1+1", "Aces;'=1+1"),
        ('Café, "Olé" A-Z', 'Café, "Olé" A-Z'),
    ],
)
def test_a_name_keeps_its_accents_and_is_never_a_formula(hall, name, shown):
    organizer = hall.tournament(0)
    organizer.post("/teams", {"teams": [{"name": name}]}).ok()
    reply = organizer.get("/standings?format=csv")
    assert reply.content.startswith(b"\xef\xbb\xbfrank,")
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert [row["team"] for row in rows_of(reply)] == [shown]


def test_each_format_has_its_own_etag_and_there_is_no_third(organizer):
    condition = {"If-None-Match": organizer.get("/standings?format=csv").headers["ETag"]}
    assert organizer.get("/standings?format=csv", headers=condition).status == 304
    assert organizer.get("/standings", headers=condition).status == 200
    assert organizer.get("/standings?format=pdf").refusal == (422, "invalid_request")
