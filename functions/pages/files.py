"""Which address gives which file, and what a browser may do with it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# It holds no token, so any site may frame it.
_EMBEDDABLE = "/scoreboard"


@dataclass(frozen=True, slots=True)
class File:
    text: str
    content_type: str
    headers: dict[str, str]


def file_at(address: str) -> File | None:
    # Looked up, never joined to a folder, so no address can lead outside.
    path = None if address.startswith("/v1/") else _paths().get(address)
    if path is None:
        return None
    policy = _POLICY if address == _EMBEDDABLE else f"{_POLICY}; frame-ancestors 'none'"
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return File(path.read_text(encoding="utf-8"), _TYPES[path.suffix], headers)


@cache
def _paths() -> dict[str, Path]:
    files = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    paths = {"/" + path.relative_to(STATIC).as_posix().removesuffix(".html"): path for path in files}
    return paths | {"/": STATIC / "organizer.html"}
