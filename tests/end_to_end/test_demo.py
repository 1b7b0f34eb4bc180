import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.end_to_end.tournament import body_of
from tests.support.server import ADMIN_KEY, spadeboard


def test_one_seed_gives_one_tournament_on_its_own_server_or_another(server):
    demo = ("demo", "--teams", 7, "--seed", "k7f2")
    # The server is no proxy, so a demo that took it for one would fail.
    proxy = {"http_proxy": server.url, "no_proxy": "", "NO_PROXY": ""}
    with ThreadPoolExecutor() as both:
        own = both.submit(spadeboard, *demo, **proxy)
        given = both.submit(spadeboard, *demo, "--url", server.url + "/", admin_key=ADMIN_KEY)
    own, given = own.result(), given.result()

    assert (own.returncode, own.stderr) == (given.returncode, given.stderr) == (0, "")
    assert own.stdout.splitlines()[2:] == given.stdout.splitlines()[2:]
    assert given.stdout.splitlines()[1].startswith(f"Watch it at {server.url}/scoreboard#tournament=")
    assert given.stdout.count("round.expired") == 5

    standings = body_of(server.http.get(re.search(r"http://\S+", given.stdout)[0] + "/standings"))
    assert standings["final"]
    assert f"Champion: {standings['winners'][0]['name']}" in given.stdout


@pytest.mark.parametrize(
    ("path", "key", "message"),
    [
        ("", None, "With --url, set SPADEBOARD_ADMIN_KEY"),
        ("", "not-the-key", "The server refused the key."),
        ("", "clé", "has to fit in an HTTP header"),
        ("/elsewhere", ADMIN_KEY, "Check --url."),
    ],
)
def test_a_wrong_key_or_url_is_one_line_of_error(path, key, message, server):
    run = spadeboard("demo", "--url", server.url + path, admin_key=key)
    [line] = run.stderr.splitlines()
    assert run.returncode == 1
    assert message in line


def test_too_few_teams_are_refused_with_the_range_that_works():
    run = spadeboard("demo", "--teams", 4)
    assert run.returncode == 2
    assert "5<=x<=2048" in run.stderr


def test_open_play_asks_for_its_tables():
    run = spadeboard("demo", "--open-play")
    assert (run.returncode, "needs --tables" in run.stderr) == (2, True)


def test_players_are_in_place_of_teams():
    run = spadeboard("demo", "--players", 10, "--teams", 8)
    assert (run.returncode, "neither --teams nor --open-play" in run.stderr) == (2, True)
