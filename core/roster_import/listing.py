"""Lists in warnings, which stay short however long the roster is."""

from collections.abc import Sequence

_MOST_LISTED = 20


def listed(items: Sequence[object], between: str = ", ") -> str:
    more = f" and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return between.join(map(str, items[:_MOST_LISTED])) + more


def rows_named(rows: Sequence[int]) -> str:
    return f"row{'s' if len(rows) > 1 else ''} {listed(rows)}"
