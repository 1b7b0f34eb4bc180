import pytest
from ifaddr import IP, Adapter

from functions.api.app import Api
from functions.local.failures import CannotGoOn
from functions.local.lan import lan_address
from tests.support.hall import Client


def adapters(**addresses):
    return [Adapter(name, name, [IP(address, 24, name)]) for name, address in addresses.items()]


def test_the_wifi_is_chosen_over_loopback_and_containers():
    assert lan_address(adapters(lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")) == "192.168.1.20"


def test_with_no_network_the_error_says_what_to_do():
    with pytest.raises(CannotGoOn, match="Join the hall's Wi-Fi"):
        lan_address(adapters(lo="127.0.0.1", eth0="169.254.3.4"))


def test_tables_links_carry_that_address_whatever_the_organizer_typed(hall):
    organizer = hall.started()
    client = Client(Api(hall.deps, "http://192.168.1.20:8000"), organizer.path, organizer.token)
    assert client.get("/tables")["tables"][0]["url"].startswith("http://192.168.1.20:8000/table#")
