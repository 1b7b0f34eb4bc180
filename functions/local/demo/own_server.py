"""A server that lasts as long as the demo does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from functions.local.app import open_app
from functions.local.listener import listen, url_of
from functions.local.server import Server


@contextmanager
def own_server(admin_key: str) -> Iterator[str]:
    """Gives its URL."""
    with (
        TemporaryDirectory(prefix="spadeboard-demo-") as folder,
        listen("127.0.0.1", 0) as listener,
        open_app(Path(folder), admin_key) as app,
    ):
        url = url_of(listener)
        server = Server(app)
        serving = Thread(target=server.run, args=([listener],), daemon=True)
        serving.start()
        try:
            yield url
        finally:
            server.should_exit = True
            serving.join()
