"""One open stream: who follows what, and how far it has come."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from functions.local.push.messages import GZIP_HEADER, Messages


class Line(Protocol):
    """The body of a reply that has begun."""

    @property
    def is_backed_up(self) -> bool: ...

    def write(self, content: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Audience(NamedTuple):
    """Screens that agree in all of these share each read of the feed."""

    tournament: str
    token: str | None
    bids: bool


class State(NamedTuple):
    """Of a tournament. While it stays the same, its screens have nothing new to be sent."""

    # Of the feed's head, and of the root, whose change may have replaced a token.
    versions: tuple[int, ...]
    heartbeats: int


@dataclass(eq=False, slots=True)
class Screen:
    audience: Audience
    cursor: str
    line: Line
    takes_gzip: bool
    # If it wants no other table's play.
    table: int | None = None
    # The state of the tournament when the screen last had all of its feed.
    seen: State | None = None
    served_at: float = 0.0

    def open(self) -> None:
        if self.takes_gzip:
            self.line.write(GZIP_HEADER)
        self.send(Messages.opening(self.cursor))

    def send(self, messages: Messages) -> None:
        self.line.write(messages.deflated if self.takes_gzip else messages.text)
