import json
from concurrent.futures import ThreadPoolExecutor

from tests.end_to_end.tournament import bearer
from tests.support.aws import http_event
from tests.support.server import ADMIN_KEY, serving


def test_a_body_that_the_gateway_puts_in_base64_is_read_as_it_was_sent(hall):
    organizer = hall.tournament(0)
    body = json.dumps({"teams": [{"name": "Pik Dame ♠"}]}, ensure_ascii=False).encode()
    headers = bearer(organizer.token) | {"Content-Type": "application/x-www-form-urlencoded"}
    event = http_event("POST", f"{organizer.path}/teams", headers, body)
    assert event["isBase64Encoded"]
    assert hall.api.handle(event)["statusCode"] == 201
    assert [team["name"] for team in organizer.get("/teams")["teams"]] == ["Pik Dame ♠"]


def test_requests_that_arrive_together_never_see_each_others_tokens(tmp_path):
    tokens = [ADMIN_KEY, "not-the-key"] * 50
    with serving(tmp_path) as server, ThreadPoolExecutor(10) as clients:
        replies = clients.map(lambda token: server.http.get("/v1/tournaments", headers=bearer(token)), tokens)
        assert [reply.status_code for reply in replies] == [200, 401] * 50
