from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning: the request went through, but someone should know this."""

    code: str
    detail: str
    # What it is about, where that applies. A team and a ruling are given by id.
    round: int | None = None
    table: int | None = None
    team: int | None = None
    ruling: int | None = None
