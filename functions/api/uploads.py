"""A body that may be JSON or a file. Its content says which, since curl calls everything a form."""

import re

from functions.api.incoming import Incoming

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Not a title such as "[Draft]" or "[2027] Roster".
_OPENS_AS_JSON = re.compile(rb'\{|\[\s*([\[\]{"]|(-?[\d.]+|null|true|false)\s*(,|\]?$))')
_HEADER_ALONE = re.compile(rb'[^{=,;\t"]*[,;\t][^{=]*')


def is_file(request: Incoming) -> bool:
    """A roster has rows or columns. Broken JSON is still JSON, so that its error says what is broken."""
    text = request.body.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").strip()
    has_rows = b"\n" in text or b"\r" in text or bool(_HEADER_ALONE.fullmatch(text))
    return request.body.startswith(_WORKBOOKS) or (has_rows and not _OPENS_AS_JSON.match(text))
