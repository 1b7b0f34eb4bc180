"""The server's socket, opened before anything else so that a busy port is reported plainly."""

import errno
import socket
import sys
from contextlib import suppress

from functions.local.failures import CannotGoOn

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8000
BACKLOG = 4096
# The most that macOS allows. It starts a process with 256, and Linux with 1,024: fewer than a hall's tablets.
OPEN_FILES = 10_240


def listen(host: str, port: int) -> socket.socket:
    _allow_many_connections()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotGoOn(
                f"Port {port} is in use. Stop what is using it, or give another --port."
            ) from error
        raise CannotGoOn(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    # Or each reply's body would wait some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    return url_at(*listener.getsockname()[:2])


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def open_files() -> int:
    """How many files and connections this process may hold. Windows has no such limit on connections."""
    if sys.platform != "win32":
        import resource

        if (soft := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) >= 0:
            return soft
    return OPEN_FILES


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
