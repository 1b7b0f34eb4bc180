"""Which URLs and addresses a webhook may have. An organizer must not reach the server's own network."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

Address = IPv4Address | IPv6Address

_PORTS = {"https": 443, "http": 80}
_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Reserved, though some releases of Python call them global.
_RESERVED = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")]


class UnfitUrl(Exception):
    """The message is fit to show to an organizer, and does not repeat the URL."""


@dataclass(frozen=True, slots=True)
class Target:
    is_https: bool
    host: str
    port: int
    # For the Host header.
    authority: str
    # With the query.
    path: str


def target_of(url: str) -> Target:
    if not re.fullmatch(r"[!-~]+", url):
        raise UnfitUrl("A URL holds only ASCII, with no spaces. Percent-encode anything else.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise UnfitUrl("The URL's host or port is malformed.") from None
    if parts.scheme not in _PORTS:
        raise UnfitUrl("The URL must start with https://.")
    if "@" in parts.netloc:
        raise UnfitUrl("The URL may not hold a user name or password. Check the signature instead.")
    if port == 0 or not (_NAME.fullmatch(host) or literal(host)):
        raise UnfitUrl("The URL's host or port is malformed.")
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(parts.scheme == "https", host, port or _PORTS[parts.scheme], parts.netloc, path)


def literal(host: str) -> Address | None:
    """The address that a host spells out, in the old forms too, such as 0x7f.1."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host))
    return None


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _RESERVED)
