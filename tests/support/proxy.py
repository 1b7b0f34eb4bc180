"""A network between a browser and the server, which a test can cut, stall, throttle or alter."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

# These describe one hop, and are written afresh for the next.
PER_HOP = {"connection", "content-length", "content-encoding", "transfer-encoding", "date", "server"}


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, http):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.http, self.url = http, f"http://127.0.0.1:{self.server_port}"
        self.state = "up"  # or "cut", or "stalled"
        self.rewrite = lambda path, body: body
        self.refuses = lambda path: False
        self.closing = Event()


class _Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        proxy = self.server
        if proxy.state == "stalled":
            proxy.closing.wait()
        elif proxy.refuses(self.path):
            self.send_error(503)
        elif proxy.state == "up":
            with suppress(ConnectionError):
                self.answer(proxy, self.ask(proxy))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = forward

    def ask(self, proxy):
        headers = {name.lower(): value for name, value in self.headers.items()}
        # It passes on whole replies only, so it cannot carry a stream.
        headers.pop("accept", None)
        if not self.path.startswith("/v1/"):
            # A file's ETag knows nothing of `rewrite`.
            headers.pop("if-none-match", None)
        body = self.rfile.read(int(headers.get("content-length", 0)))
        return proxy.http.request(self.command, self.path, headers=headers, content=body)

    def answer(self, proxy, reply):
        body = proxy.rewrite(self.path, reply.content)
        self.send_response(reply.status_code)
        for name, value in reply.headers.items():
            if name not in PER_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def proxy_to(server):
    with Proxy(server.http) as proxy:
        Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.closing.set()
            proxy.shutdown()
