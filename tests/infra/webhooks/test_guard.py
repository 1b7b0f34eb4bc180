from datetime import UTC, datetime

import pytest

from infra.webhooks.addresses import UnfitUrl
from infra.webhooks.network import Unreached
from infra.webhooks.sender import Sender, WebhookRequest
from tests.support.internet import PUBLIC, FakeInternet

NOT_PUBLIC = [
    "127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1",
    "192.0.0.200", "255.255.255.255", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::10.0.0.1",
    "::ffff:10.0.0.1", "::ffff:100.64.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1",
]  # fmt: skip


def webhook_request(url="https://hook.test/in?key=1"):
    return WebhookRequest(url, "whsec_" + "a" * 32, "event-1", datetime(2027, 3, 6, tzinfo=UTC), "{}")


@pytest.fixture
def internet():
    return FakeInternet()


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_private_address_is_refused_spelt_out_or_behind_a_name(internet, address):
    internet.names["hook.test"] = [PUBLIC, address]
    for url in ("https://hook.test", f"https://[{address}]" if ":" in address else f"https://{address}"):
        with pytest.raises(UnfitUrl, match="public address"):
            Sender(internet).check(url)
        assert "public address" in Sender(internet).send(webhook_request(url)).error
    assert internet.posts == []


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://hook.test", "https"),
        ("ftp://hook.test", "https"),
        ("hook.test", "https"),
        ("https://", "malformed"),
        ("https://hook..test", "malformed"),
        ("https://hook.test:99999", "malformed"),
        ("https://[::1", "malformed"),
        ("https://ann:pw@hook.test", "password"),
        ("https://hook.test/\r\nHost: other", "ASCII"),
        ("https://2130706433", "public"),
        ("https://0x7f.1", "public"),
    ],
)
def test_an_unfit_url_is_refused_with_its_cause(internet, url, cause):
    with pytest.raises(UnfitUrl, match=cause):
        Sender(internet).check(url)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_the_connection_goes_to_the_address_that_was_checked(internet, address):
    internet.names["hook.test"] = [address]
    assert Sender(internet).send(webhook_request()).is_success
    assert [(post.address, post.path) for post in internet.posts] == [(address, "/in?key=1")]


def test_a_hosts_next_address_is_tried_if_the_first_takes_no_connection(internet):
    internet.names["hook.test"] = ["2606:2800:220:1::1", PUBLIC]
    internet.answers["2606:2800:220:1::1"] = Unreached()
    assert Sender(internet).send(webhook_request()).is_success
    assert internet.posts[-1].address == PUBLIC


def test_a_name_that_does_not_resolve_is_accepted_and_checked_at_each_try(internet):
    internet.names["hook.test"] = []
    Sender(internet).check("https://hook.test")
    assert "does not resolve" in Sender(internet).send(webhook_request()).error
    internet.names["hook.test"] = ["10.0.0.1"]
    assert "public address" in Sender(internet).send(webhook_request()).error
    assert internet.posts == []


def test_a_hall_may_allow_http_and_private_addresses(internet):
    sender = Sender(internet, allow_private=True)
    sender.check("http://192.168.1.20:9000")
    assert sender.send(webhook_request("http://192.168.1.20:9000")).is_success
