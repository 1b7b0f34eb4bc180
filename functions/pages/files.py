"""Which address gives which file, how long it may be cached, and what a browser may do with it."""

import gzip
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from functions.pages.scripts import bundle, stripped

STATIC = (Path(__file__).parent / "static").resolve()

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src {scripts}; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "worker-src 'self'; base-uri 'none'; form-action 'none'"
)
# They hold no token, so any site may frame them.
_EMBEDDABLE = ("/scoreboard", "/season", "/overlay")
_WORKERS = ("/table-worker.js", "/team-worker.js")
# These go inside every page, since they must run when nothing else does.
_INLINE = ("assets/shared/old-browser.js", "assets/shared/retry-files.js")

_IMMUTABLE = "public, max-age=31536000, immutable"
_FOR_A_DAY = "public, max-age=86400"
# A browser always asks. CloudFront answers a crowd itself, and with its last copy if Lambda refuses.
_REVALIDATED = "public, max-age=0, s-maxage=60, stale-if-error=604800"

_VERSIONED = re.compile(r"/assets(/[\w-]+)\.[0-9a-f]+\.(?:js|css)")
_STYLE = re.compile(r' *<link rel="stylesheet" href="([^"]+)">\n')
_MODULE = re.compile(r' *<script type="module" src="([^"]+)"></script>\n')
_ICON = re.compile(r'(?<=<link rel="icon" href=")[^"]+')


@dataclass(frozen=True, slots=True)
class File:
    text: str
    gzipped: bytes
    content_type: str
    headers: dict[str, str]


def file_at(address: str) -> File | None:
    """None also for a version that this server does not have."""
    address = "/organizer" if address == "/" else address
    versioned = _VERSIONED.fullmatch(address)
    owner = versioned[1] if versioned else address
    # Looked up, never joined to a folder, so no address can lead outside.
    path = _paths().get(owner)
    if path is None:
        return None
    if path.suffix == ".html":
        return _page_files(owner, _last_edit()).get(address)
    text = stripped(path) if path.suffix == ".js" else _text(path)
    return _file(text, path.suffix, _FOR_A_DAY if address in _WORKERS else _REVALIDATED)


@lru_cache(maxsize=16)
def _page_files(page: str, _edited: int) -> dict[str, File]:
    """By address: the page, one file for all the styles that it lists, and one for all the modules."""
    html = _text(_paths()[page])
    styles = "".join(_text(STATIC / each) for each in _STYLE.findall(html))
    modules = [STATIC / each for each in _MODULE.findall(html)]
    inline = "".join(stripped(STATIC / each) for each in _INLINE)

    files, tags = {}, f"<script>{inline}</script>\n"
    for text, suffix, tag in (
        (styles, ".css", '<link rel="stylesheet" href="{}">\n'),
        (bundle(modules, STATIC) if modules else "", ".js", '<script defer src="{}"></script>\n'),
    ):
        if text:
            name = f"assets{page}.{sha256(text.encode()).hexdigest()[:16]}{suffix}"
            files[f"/{name}"] = _file(text, suffix, _IMMUTABLE)
            tags += tag.format(name)

    html = _MODULE.sub("", _STYLE.sub("", html)).replace("</head>", f"{tags}</head>")
    html = _ICON.sub(
        lambda icon: f"data:image/svg+xml;base64,{_base64(_text(STATIC / icon[0]).encode())}", html
    )
    scripts = f"'self' 'sha256-{_base64(sha256(inline.encode()).digest())}'"
    return files | {page: _file(html, ".html", _REVALIDATED, scripts, may_be_framed=page in _EMBEDDABLE)}


def _file(
    text: str, suffix: str, caching: str, scripts: str = "'self'", *, may_be_framed: bool = False
) -> File:
    policy = _POLICY.format(scripts=scripts) + ("" if may_be_framed else "; frame-ancestors 'none'")
    headers = {"Cache-Control": caching, "Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return File(text, gzip.compress(text.encode(), mtime=0), _TYPES[suffix], headers)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return b64encode(content).decode()


def _last_edit() -> int:
    """So that a developer's change shows at the next reload."""
    return max(path.stat().st_mtime_ns for path in _paths().values() if path.exists())


@cache
def _paths() -> dict[str, Path]:
    files = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return {"/" + path.relative_to(STATIC).as_posix().removesuffix(".html"): path for path in files}
