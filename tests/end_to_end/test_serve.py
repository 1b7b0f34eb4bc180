import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from threading import Barrier

import httpx
import pytest

from tests.end_to_end.tournament import Tournament, bearer, body_of, eventually
from tests.support.server import ADMIN_KEY, serving, spadeboard


def hand(number):
    return {"number": number, "ns": {"bids": [6], "tricks": [6]}, "ew": {"bids": [6], "tricks": [7]}}


def test_twenty_tablets_posting_one_hand_at_once_record_it_once(server):
    tournament = Tournament.drawn(server.http, teams=6)
    tournament.organize("/rounds/1/start")
    token = tournament.table_tokens()[1]
    together = Barrier(20)

    def post(_):
        together.wait(timeout=30)
        return tournament.post_hand(1, 1, token, hand(1)).status_code

    with ThreadPoolExecutor(20) as tablets:
        assert sorted(tablets.map(post, range(20))) == [200] * 19 + [201]
    assert len(tournament.read("/rounds/1/games/1")["hands"]) == 1
    assert len(eventually(lambda: tournament.events("hand.recorded"))) == 1


def test_kill_9_loses_no_acknowledged_hand_and_a_deadline_missed_gives_its_one_event(tmp_path):
    with serving(tmp_path) as server:
        tournament = Tournament.drawn(server.http, teams=16, rules={"seconds": 2})
        tokens = tournament.table_tokens()
        started = tournament.organize("/rounds/1/start")
        for number in (1, 2):
            for table, token in tokens.items():
                posted = {**hand(number), "played_at": started["started_at"]}
                body_of(tournament.post_hand(1, table, token, posted), 201)
        server.stop(signal.SIGKILL)

    time_left = datetime.fromisoformat(started["ends_at"]) - datetime.now(UTC)
    time.sleep(max(0, time_left.total_seconds()))

    for _ in range(2):
        with serving(tmp_path) as server:
            tournament.http = server.http
            [expired] = eventually(lambda: tournament.events("round.expired"))
            assert expired["data"]["ends_at"] == started["ends_at"]
            assert len(tournament.events("hand.recorded")) == 16
            games = tournament.read("/rounds/1")["games"]
            assert [(game["ns"]["score"], game["ew"]["score"]) for game in games] == [(120, 122)] * 8
            assert tournament.table_tokens() == tokens


def test_kill_9_while_tables_are_posting_loses_no_acknowledged_hand(tmp_path):
    acknowledged = []

    def post_until_cut_off(table):
        with suppress(httpx.TransportError):
            for number in range(1, 101):
                body_of(tournament.post_hand(1, table, tokens[table], hand(number)), 201)
                acknowledged.append((table, number))
                if len(acknowledged) >= 100:
                    server.process.kill()

    with serving(tmp_path) as server, ThreadPoolExecutor(16) as tablets:
        tournament = Tournament.drawn(server.http, teams=32, rules={"target": None})
        tokens = tournament.table_tokens()
        tournament.organize("/rounds/1/start")
        list(tablets.map(post_until_cut_off, tokens))

    with serving(tmp_path) as server:
        tournament.http = server.http
        stored = {table: len(tournament.read(f"/rounds/1/games/{table}")["hands"]) for table in tokens}
    assert 100 <= len(acknowledged) < 1600
    assert [(table, number) for table, number in acknowledged if number > stored[table]] == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_it_stops_cleanly_having_printed_no_key_and_no_request(stop, tmp_path):
    with serving(tmp_path) as server:
        Tournament.drawn(server.http, teams=6)
        assert server.stop(stop) == (0, "Stopped.\n")
    assert "SPADEBOARD_ADMIN_KEY" in server.banner
    assert ADMIN_KEY not in server.banner


def test_a_request_left_half_sent_does_not_keep_it_from_stopping(tmp_path):
    with serving(tmp_path) as server:
        url = httpx.URL(server.url)
        with socket.create_connection((url.host, url.port)) as tablet:
            tablet.sendall(b"POST /v1/score HTTP/1.1\r\nHost: hall\r\nContent-Length: 50\r\n\r\n{")
            assert server.http.get("/health").is_success
            assert server.stop(signal.SIGINT) == (0, "Stopped.\n")


def test_with_no_key_given_it_makes_one_and_says_where_it_is(tmp_path):
    key_file = tmp_path.resolve() / "data" / "admin-key"
    with serving(tmp_path, admin_key=None) as server:
        key = key_file.read_text().strip()
        assert server.http.post("/v1/tournaments", json={"name": "Open"}, headers=bearer(key)).is_success
    assert str(key_file) in server.banner
    assert key not in server.banner


def test_a_client_still_sending_a_huge_body_gets_its_413(server):
    assert body_of(server.http.post("/v1/score", content=bytes(20_000_000)), 413)["code"] == "too_large"
    assert server.http.get("/health").status_code == 200


def test_a_busy_port_is_one_line_of_error(server, tmp_path):
    port = httpx.URL(server.url).port
    run = spadeboard("serve", "--port", port, "--data", tmp_path)
    assert run.returncode == 1
    assert run.stderr == f"Error: Port {port} is in use. Stop what is using it, or give another --port.\n"


@pytest.mark.parametrize(
    ("file", "data", "cause"),
    [("notes", "notes", "it is not a folder"), ("spadeboard.db", ".", "cannot be opened as a Spadeboard")],
)
def test_an_unusable_data_folder_is_one_line_of_error(file, data, cause, tmp_path):
    (tmp_path / file).write_text("Buy more cards.")
    run = spadeboard("serve", "--port", 0, "--data", tmp_path / data)
    [line] = run.stderr.splitlines()
    assert run.returncode == 1
    assert cause in line
