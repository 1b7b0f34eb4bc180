"""A query's prefix and starting point as one range, since DynamoDB allows one condition on a sort key."""

_LOWEST, _HIGHEST = "\x00", "\U0010ffff"


def sort_range(prefix: str, after: str) -> tuple[str, str]:
    """The first and last sort keys that could match. The first is the greater when none can."""
    return max(prefix, after + _LOWEST), prefix + _HIGHEST
