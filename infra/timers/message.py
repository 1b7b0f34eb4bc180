"""A timer as text. Equal timers give equal text, whatever their time zones."""

import json
from dataclasses import asdict
from datetime import UTC, datetime

from infra.timers.port import Timer


def body_of(timer: Timer) -> str:
    return json.dumps(asdict(timer) | {"due": sortable(timer.due)})


def timer_from(body: str) -> Timer:
    fields = json.loads(body)
    return Timer(
        tournament=fields["tournament"],
        due=datetime.fromisoformat(fields["due"]),
        round=fields["round"],
        table=fields["table"],
    )


def sortable(moment: datetime) -> str:
    """Text of one width and zone, so that its order is the order of time."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")
