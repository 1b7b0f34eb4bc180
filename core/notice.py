from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning: the request went through, but someone should know this."""

    code: str
    detail: str
