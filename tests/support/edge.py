"""Stands in for CloudFront as its guide describes it, with the policies that template.yaml gives it.

An origin is a function from a `Request` to a `Response`. Header names are in lower case.

    edge = Edge(in_process(hall.api.handle), now=lambda: hall.now.timestamp())
    Client(edge).get("/v1/health")

    with edge_before(server.url, slots=10, cold_start=0.8) as front:
        page.goto(front.url)
"""

import gzip
import re
import time
from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread

import httpx
from cfnlint.decode import cfn_yaml

from tests.support.aws import as_http_api_reads, http_event

TEMPLATE = Path(__file__).parents[2] / "template.yaml"
CONDITIONS = {"if-none-match", "if-modified-since"}
PER_HOP = {"connection", "keep-alive", "content-length", "transfer-encoding", "server"}
COMPRESSIBLE = re.compile(r"text/|application/(json|javascript)|image/svg")
CACHED_ERRORS = (404, 414, 500, 501, 502, 503, 504)


@dataclass(frozen=True)
class Request:
    method: str
    target: str  # The path and the query.
    headers: dict = field(default_factory=dict)
    body: bytes = b""


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict = field(default_factory=dict)
    body: bytes = b""

    def with_headers(self, more):
        return replace(self, headers=self.headers | more)

    @cached_property
    def directives(self):
        found = re.findall(r"([\w-]+)(?:=(\d+))?", self.headers.get("cache-control", ""))
        return {name: int(seconds or 0) for name, seconds in found}


THROTTLED = Response(503, {"content-type": "application/json"}, b'{"message":"Service Unavailable"}')


@dataclass(frozen=True)
class Policies:
    """To misconfigure an edge, `dataclasses.replace` one of these."""

    min_ttl: int
    default_ttl: int
    max_ttl: int
    error_ttls: dict
    key_headers: frozenset
    key_has_query: bool
    dropped_headers: frozenset
    forwards_cookies: bool
    forwards_query: bool
    host_header: str | None
    compresses: bool

    @staticmethod
    @cache
    def of_template():
        resources = cfn_yaml.loads(TEMPLATE.read_text())["Resources"]
        distribution = resources["Distribution"]["Properties"]["DistributionConfig"]
        assert "CacheBehaviors" not in distribution, "The stand-in knows only the default behaviour."
        behaviour = distribution["DefaultCacheBehavior"]
        caching = resources[behaviour["CachePolicyId"]["Ref"]]["Properties"]["CachePolicyConfig"]
        key = caching["ParametersInCacheKeyAndForwardedToOrigin"]
        sending = resources[behaviour["OriginRequestPolicyId"]["Ref"]]["Properties"]
        sending = sending["OriginRequestPolicyConfig"]
        assert sending["HeadersConfig"]["HeaderBehavior"] == "allExcept", "The stand-in knows no other."
        (function,) = behaviour["FunctionAssociations"]
        code = resources[function["FunctionARN"]["Fn::GetAtt"][0]]["Properties"]["FunctionCode"]
        host_header = re.search(r'headers\["([\w-]+)"\] = \{value: request.headers.host.value\}', code)
        errors = distribution.get("CustomErrorResponses", [])
        return Policies(
            min_ttl=caching["MinTTL"],
            default_ttl=caching["DefaultTTL"],
            max_ttl=caching["MaxTTL"],
            error_ttls={each["ErrorCode"]: each["ErrorCachingMinTTL"] for each in errors},
            key_headers=frozenset(map(str.lower, key["HeadersConfig"].get("Headers", []))),
            key_has_query=key["QueryStringsConfig"]["QueryStringBehavior"] == "all",
            dropped_headers=frozenset(map(str.lower, sending["HeadersConfig"]["Headers"])),
            forwards_cookies=any(
                each["CookiesConfig"]["CookieBehavior"] != "none" for each in (key, sending)
            ),
            forwards_query=sending["QueryStringsConfig"]["QueryStringBehavior"] == "all",
            host_header=host_header and host_header[1],
            compresses=behaviour["Compress"],
        )

    def ttl_of(self, response):
        asked = response.directives
        is_forbidden = bool(asked.keys() & {"no-store", "no-cache", "private"})
        if is_forbidden and response.status in (404, 414, 501):
            return 0
        if response.status != 200:
            return self.error_ttls.get(response.status, 10) if response.status in CACHED_ERRORS else 0
        if is_forbidden:
            return self.min_ttl
        seconds = asked.get("s-maxage", asked.get("max-age", self.default_ttl))
        return max(self.min_ttl, min(seconds, self.max_ttl))


@dataclass(frozen=True)
class _Stored:
    response: Response
    since: float
    until: float


class Edge:
    """One edge location. `seen` counts its "requests", "origin requests" and "bytes out"."""

    def __init__(self, origin, now=time.time, policies=None):
        self.origin, self.now, self.policies = origin, now, policies or Policies.of_template()
        self.seen = Counter()
        self._stored, self._fetching, self._lock = {}, defaultdict(Lock), Lock()

    def __call__(self, request):
        if request.method in ("GET", "HEAD"):
            response = self._for_viewer(request, self._read(request))
        else:
            response = _marked(self._ask(request), "Miss")
        with self._lock:
            self.seen.update({"requests": 1, "bytes out": len(response.body)})
        return response

    def handle(self, event):
        """As `Api.handle`, so that whatever calls that can call through the edge."""
        target = event["rawPath"] + (f"?{query}" if (query := event.get("rawQueryString")) else "")
        headers = {name.lower(): value for name, value in event["headers"].items()}
        response = self(Request(event["requestContext"]["http"]["method"], target, headers, _body_of(event)))
        return {
            "statusCode": response.status,
            "headers": httpx.Headers(response.headers),
            "body": b64encode(response.body).decode(),
            "isBase64Encoded": True,
        }

    def empty(self):
        self._stored.clear()

    def _read(self, request):
        key = self._key_of(request)
        with self._lock:
            # Request collapsing: the rest wait for the first, and then find its reply stored.
            turn = nullcontext() if self.policies.forwards_cookies else self._fetching[key]
        is_first = not (isinstance(turn, nullcontext) or turn.locked())
        with turn:
            stored = self._stored.get(key)
            if stored and self.now() < stored.until:
                return self._hit(stored)
            if is_first:
                return self._fetch(request, key, stored)
        return self._fetch(request, key, stored)

    def _fetch(self, request, key, expired):
        if expired and expired.response.status != 200:
            expired = None
        if expired or self.policies.forwards_cookies:
            request = replace(request, headers=_without(request.headers, CONDITIONS))
        if expired and not self.policies.forwards_cookies and (etag := expired.response.headers.get("etag")):
            request = replace(request, headers=request.headers | {"if-none-match": etag})
        response, outcome = self._compressed(request, self._ask(request)), "Miss"
        if expired and response.status == 304:
            # Seen in captures, not in the guide: the stored custom headers stay, and the age starts again.
            renewed = {
                name: response.headers[name] for name in {"date", "cache-control"} & {*response.headers}
            }
            response, outcome = expired.response.with_headers(renewed), "RefreshHit"
        elif expired and response.status >= 500 and self._may_serve_stale(expired):
            return self._hit(expired)
        if ttl := self.policies.ttl_of(response):
            self._stored[key] = _Stored(response, self.now(), self.now() + ttl)
        return _marked(response, outcome)

    def _may_serve_stale(self, expired):
        allowed = expired.response.directives.get("stale-if-error")
        return allowed is None or self.now() < expired.until + min(allowed, self.policies.max_ttl)

    def _hit(self, stored):
        age = int(self.now() - stored.since)
        return _marked(stored.response.with_headers({"age": str(age)} if age else {}), "Hit")

    def _key_of(self, request):
        target = request.target if self.policies.key_has_query else request.target.partition("?")[0]
        headers = (request.headers.get(name) for name in sorted(self.policies.key_headers))
        return request.method, target, _encodings(request), *headers

    def _ask(self, request):
        policies = self.policies
        dropped = policies.dropped_headers - policies.key_headers | {"accept-encoding"} | PER_HOP
        headers = _without(request.headers, dropped if policies.forwards_cookies else dropped | {"cookie"})
        headers |= {"via": "1.1 stand-in.cloudfront.net (CloudFront)", "x-amz-cf-id": "stand-in"}
        headers["accept-encoding"] = _encodings(request) or "identity"
        if policies.host_header and "host" in request.headers:
            headers[policies.host_header] = request.headers["host"]
        has_query = policies.forwards_query or policies.key_has_query
        target = request.target if has_query else request.target.partition("?")[0]
        with self._lock:
            self.seen["origin requests"] += 1
        return self.origin(Request(request.method, target, headers, request.body))

    def _compressed(self, request, response):
        headers = response.headers
        fits = response.status == 200 and 1000 <= len(response.body) <= 10_000_000
        is_plain = "content-encoding" not in headers and COMPRESSIBLE.match(headers.get("content-type", ""))
        if not (self.policies.compresses and "gzip" in _encodings(request) and fits and is_plain):
            return response
        weak = {"etag": "W/" + headers["etag"].removeprefix("W/")} if "etag" in headers else {}
        body = gzip.compress(response.body, compresslevel=6, mtime=0)
        return Response(200, headers | weak | {"content-encoding": "gzip"}, body)

    def _for_viewer(self, request, response):
        etag = response.headers.get("etag", "").removeprefix("W/")
        has_it = response.status == 200 and etag and etag in request.headers.get("if-none-match", "")
        if has_it and not self.policies.forwards_cookies:
            return Response(304, _without(response.headers, {"content-type", "content-encoding"}))
        return response


class LambdaSlots:
    """An origin that runs `slots` requests at once and refuses the rest. A slot's first request is slow."""

    def __init__(self, origin, slots, cold_start=0.0):
        self.origin, self.slots, self.cold_start = origin, slots, cold_start
        self.running = self.warm = self.throttled = 0
        self._lock = Lock()

    def __call__(self, request):
        with self._lock:
            if self.running == self.slots:
                self.throttled += 1
                return THROTTLED
            self.running += 1
            is_cold = self.warm == 0
            self.warm -= not is_cold
        try:
            time.sleep(self.cold_start if is_cold else 0)
            return self.origin(request)
        finally:
            with self._lock:
                self.running -= 1
                self.warm += 1


def in_process(handle):
    """The origin whose function is `handle`, which takes the gateway's event."""

    def origin(request):
        url = f"https://gateway.test{request.target}"
        reply = handle(http_event(request.method, url, request.headers, request.body))
        headers = {name.lower(): value for name, value in reply["headers"].items()}
        return Response(reply["statusCode"], headers, _body_of(reply))

    return origin


def over_http(http):
    """The origin that an httpx client reaches, as if through API Gateway."""

    def origin(request):
        text = as_http_api_reads(request.headers.get("content-type", ""), request.body)
        body = request.body if text is None else text.encode()
        # A Lambda function answers no request with a stream.
        sent = {name: value for name, value in request.headers.items() if value != "text/event-stream"}
        headers = [(name, value.encode("latin-1")) for name, value in sent.items()]
        try:
            with http.stream(request.method, request.target, headers=headers, content=body) as reply:
                return Response(
                    reply.status_code, _without(reply.headers, PER_HOP), b"".join(reply.iter_raw())
                )
        except httpx.TransportError:
            return Response(502, {"content-type": "text/html"}, b"The request could not be satisfied.")

    return origin


class EdgeServer(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, edge):
        super().__init__(("127.0.0.1", 0), _Viewer)
        self.edge, self.url = edge, f"http://127.0.0.1:{self.server_port}"


class _Viewer(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def answer(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        response = self.server.edge(Request(self.command, self.path, headers, body))
        self.send_response_only(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        if response.status not in (204, 304):
            self.send_header("Content-Length", str(len(response.body)))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else response.body)

    do_GET = do_HEAD = do_OPTIONS = do_POST = do_PUT = do_PATCH = do_DELETE = answer


@contextmanager
def edge_before(url, policies=None, slots=None, cold_start=0.0):
    """An `EdgeServer` in front of that server. With `slots`, its `edge.origin` is a `LambdaSlots`."""
    with httpx.Client(base_url=url, timeout=30, trust_env=False) as http:
        origin = LambdaSlots(over_http(http), slots, cold_start) if slots else over_http(http)
        with EdgeServer(Edge(origin, policies=policies)) as server:
            Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            try:
                yield server
            finally:
                server.shutdown()


def _encodings(request):
    return ",".join(name for name in ("br", "gzip") if name in request.headers.get("accept-encoding", ""))


def _marked(response, outcome):
    return response.with_headers(
        {"x-cache": f"{'Error' if response.status >= 400 else outcome} from cloudfront"}
    )


def _without(headers, names):
    return {name: value for name, value in headers.items() if name not in names}


def _body_of(message):
    text = message.get("body") or ""
    return b64decode(text) if message.get("isBase64Encoded") else text.encode()
