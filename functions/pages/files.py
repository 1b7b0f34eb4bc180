"""Which address gives which file, and what a browser may do with it."""

import json
import re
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
    "worker-src 'self'; base-uri 'none'; form-action 'none'"
)
# A script's indentation and whole-line comments. Its lines keep their numbers.
_UNSENT = re.compile(r"^ *(//.*|/\*\*.*\*/$)?", re.MULTILINE)
# It holds no token, so any site may frame it.
_EMBEDDABLE = "/scoreboard"
# What table-worker.js keeps on a phone: the table page, and all of the folders that it draws on.
_BUNDLE = "/table-files.json"
_BUNDLED_FOLDERS = ("/assets/table/", "/assets/device/", "/assets/shared/")


@dataclass(frozen=True, slots=True)
class File:
    text: str
    content_type: str
    headers: dict[str, str]


def file_at(address: str) -> File | None:
    if address == _BUNDLE:
        return _bundle()
    # Looked up, never joined to a folder, so no address can lead outside.
    return _read(address) if not address.startswith("/v1/") and address in _paths() else None


def _read(address: str) -> File:
    path = _paths()[address]
    policy = _POLICY if address == _EMBEDDABLE else f"{_POLICY}; frame-ancestors 'none'"
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    text = path.read_text(encoding="utf-8")
    return File(_UNSENT.sub("", text) if path.suffix == ".js" else text, _TYPES[path.suffix], headers)


def _bundle() -> File:
    addresses = ["/table", *sorted(each for each in _paths() if each.startswith(_BUNDLED_FOLDERS))]
    replies = {
        address: {"text": file.text, "headers": {"Content-Type": file.content_type, **file.headers}}
        for address, file in zip(addresses, map(_read, addresses), strict=True)
    }
    return File(json.dumps(replies), "application/json", {})


@cache
def _paths() -> dict[str, Path]:
    files = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    paths = {"/" + path.relative_to(STATIC).as_posix().removesuffix(".html"): path for path in files}
    return paths | {"/": STATIC / "organizer.html"}
