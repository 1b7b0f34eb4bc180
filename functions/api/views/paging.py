"""As much of a long list as one reply holds."""

from collections.abc import Iterable
from typing import TypeVar

from functions.api.views.view import View

# Lambda returns 6 MB at most.
_PAGE_BYTES = 5_500_000

V = TypeVar("V", bound=View)


def fitting(views: Iterable[V], beside: View | None = None) -> list[V]:
    """The first so many, and always one. `beside` is the rest of the reply."""
    page: list[V] = []
    room = _PAGE_BYTES - (_bytes_in_a_reply(beside) if beside else 0)
    for view in views:
        room -= _bytes_in_a_reply(view)
        if page and room < 0:
            break
        page.append(view)
    return page


def _bytes_in_a_reply(view: View) -> int:
    """Lambda wraps a body in JSON, which escapes it again."""
    text = view.model_dump_json().encode()
    return len(text) + text.count(b'"') + text.count(b"\\")
