"""When open play calls its last game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from core.round import Round
from core.settings import Stage


@dataclass(frozen=True, slots=True)
class Deadline:
    # As of the last resume.
    due: datetime
    # The start of a pause that now holds it back.
    held_since: datetime | None = None

    @staticmethod
    def of(stage: Stage, started_at: datetime, rounds: Sequence[Round]) -> "Deadline":
        """A pause puts off a length of time, but not a time of day."""
        if stage.until:
            return Deadline(stage.until.astimezone(UTC))
        due, counted_to = started_at + timedelta(seconds=stage.seconds or 0), started_at
        # Rounds that were open together each have the same pause.
        pauses = (pause for round in rounds for pause in _pauses(round))
        for began, ended in sorted(pauses, key=lambda pause: pause[0]):
            if began >= due:
                break
            if ended is None:
                return Deadline(due, max(began, counted_to))
            due += max(ended - max(began, counted_to), timedelta())
            counted_to = max(counted_to, ended)
        return Deadline(due)

    @property
    def at(self) -> datetime | None:
        return None if self.held_since else self.due

    def if_resumed(self, now: datetime) -> datetime:
        return self.due + (now - (self.held_since or now))

    def has_passed(self, now: datetime) -> bool:
        return self.held_since is None and now >= self.due


def _pauses(round: Round) -> Iterator[tuple[datetime, datetime | None]]:
    """When each began and, unless it still lasts, ended."""
    began = None
    for change in round.calling.changes if round.calling else ():
        if change.kind == "pause":
            began = began or change.at
        elif change.kind == "resume" and began:
            yield began, change.at
            began = None
    if began:
        yield began, round.close.at if round.close else None
