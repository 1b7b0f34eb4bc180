import re

from tests.support.hall import hand


def test_health_is_for_anyone(hall):
    assert hall.anyone.get("/health").json == {"status": "ok"}


def test_scoring_stores_nothing_and_has_no_teams(hall, monkeypatch):
    writes = []
    monkeypatch.setattr(hall.store, "write", writes.append)
    game = hall.anyone.post("/v1/score", {"preset": "base", "hands": [hand(1, (6, 7), (6, 6))]}, key="once")
    assert (game.status, game["next_hand"], game["ns"]["team"]) == (200, 2, None)
    assert writes == []
    hall.admin.post("/v1/tournaments", {"name": "Spring Open"})
    assert writes, "The test is not watching the store that the API writes to."


def test_every_reference_in_the_openapi_document_leads_somewhere(hall):
    document = hall.anyone.get("/v1/openapi.json")
    assert document["openapi"].startswith("3.")
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', document.content.decode()))
    assert named == set(document["components"]["schemas"])


def test_the_openapi_document_declares_every_part_of_every_path(hall):
    for path, operations in hall.anyone.get("/v1/openapi.json")["paths"].items():
        for operation in operations.values():
            declared = {each["name"] for each in operation["parameters"] if each["in"] == "path"}
            assert declared == set(re.findall(r"{(\w+)}", path)), path


def test_the_openapi_document_describes_posting_a_hand_as_it_is(hall, tablet):
    document = hall.anyone.get("/v1/openapi.json")
    changes_to_store = document["paths"]["/v1/tournaments/{tournament}/rounds/{round}/games/{table}/hands"][
        "post"
    ]
    assert changes_to_store["security"] == [{"token": []}]
    assert list(changes_to_store["responses"]["409"]["content"]) == ["application/problem+json"]
    view = changes_to_store["responses"]["201"]["content"]["application/json"]["schema"]["$ref"].rpartition(
        "/"
    )[2]
    assert set(document["components"]["schemas"][view]["properties"]) == set(tablet.get().json)
