"""The laptop's stream, as one more way out for the secrets of tests/functions/api/privacy."""

from contextlib import ExitStack
from itertools import takewhile

from infra.data_folder.backup_file import DATABASE
from infra.secrets import SIGNING_KEY_FILE
from tests.functions.api.privacy.days import OTHER_SECRETS, USUAL, played
from tests.support.hall import ADMIN_KEY, SIGNING_KEY, hand
from tests.support.server import serving
from tests.support.streams import following

OUTSIDERS = ("public", "form", "entrant", "table")


def streamed(folder, secrets):
    """By caller. All follow at once, officials first, while a hidden game is played to its end."""
    day, data = played("rounds", secrets), folder / "data"
    # The real server must have nowhere to send to.
    day.organizer.delete("/webhooks/1").ok()
    day.hall.settle()
    data.mkdir(parents=True)
    (data / SIGNING_KEY_FILE).write_text(SIGNING_KEY)
    day.restored(data / DATABASE).close()
    path = day.organizer.path
    with serving(folder, ADMIN_KEY) as server, ExitStack() as stack:

        def post(address, body=None):
            headers = {"Authorization": f"Bearer {day.organizer.token}"}
            server.http.post(path + address, json=body, headers=headers).raise_for_status()

        streams = {
            caller: stack.enter_context(
                following(server.http, f"{path}/events?bids=true", day.tokens[caller])
            )
            for caller in ("organizer", *OUTSIDERS)
        }
        post("/rounds/3/games/2/hands", hand(2, *secrets.hidden_hand))
        heard = {caller: until_finished(stream, table=2) for caller, stream in streams.items()}
    return heard, server.errors.read_text()


def until_finished(stream, table):
    """Without the times, since the server has its own clock."""

    def is_last(event):
        data = event["data"]
        return event["type"] == "spadeboard.game.finished" and (data["round"], data["table"]) == (3, table)

    events = takewhile(lambda event: not is_last(event), (each.event for each in stream if each.event))
    return [event | {"time": None} for event in events]


def test_no_stream_tells_an_outsider_anything_private_or_hidden(tmp_path):
    (one, log), (other, _) = streamed(tmp_path / "one", USUAL), streamed(tmp_path / "other", OTHER_SECRETS)
    assert one["organizer"][-1]["type"] == "spadeboard.hand.recorded"
    assert one["organizer"][-1] != other["organizer"][-1]
    for caller in OUTSIDERS:
        assert one[caller] == other[caller], caller
        assert len(one[caller]) == len(one["organizer"])
    assert [secret for secret in (USUAL.word, USUAL.phone) if secret in f"{one}{log}"] == []
