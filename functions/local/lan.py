"""This machine's address on the hall's network."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from functions.local.failures import CannotGoOn

# Containers' bridges and VPNs have private addresses too, which no tablet can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def lan_address(adapters: Iterable[ifaddr.Adapter] | None = None) -> str:
    """Read from the adapters, since a hall with no internet has no route to ask about."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        raise CannotGoOn("This machine is on no network. Join the hall's Wi-Fi, or leave out --lan.")
    return min(found, key=lambda each: each[:2])[2]
