"""How much one stack carries at once: AWS's quotas against the event that `cost` plays."""

from collections.abc import Iterator

from benchmarks.aws.bursts import INVOCATIONS_A_SECOND_EACH, refused_by_minute
from benchmarks.aws.event import SECONDS, TABLES, played_round, usage
from benchmarks.aws.template import template
from benchmarks.row import Row

CONCURRENCY, NEW_ACCOUNT_CONCURRENCY = 1_000, 10
REFUSED_AT_MOST = 0.01
TABLE_UNITS = 40_000
EDGE_REQUESTS, BUS_CALLS = 250_000, 10_000
# A new table has four partitions, each with a shard of the stream that one relay reads at a time.
SHARDS = 4


def measure() -> Iterator[Row]:
    rate = {what: amount / SECONDS for what, amount in usage().items()}
    relaying = rate["RelayFunction ms"] / 1000
    throttle = template()["Parameters"]["RequestsPerSecond"]["Default"]
    # Lambda limits both how many run at once, and how many start in a second.
    concurrency = max(
        rate["ApiFunction ms"] / 1000 + relaying, rate["invocations"] / INVOCATIONS_A_SECOND_EACH
    )
    events = {
        "the gateway's `RequestsPerSecond`": throttle / rate["gateway requests"],
        "the stream's shards": SHARDS / relaying,
        "Lambda's concurrency": CONCURRENCY / concurrency,
        "the table's reads": TABLE_UNITS / rate["read units"],
        "the table's writes": TABLE_UNITS / rate["write units"],
        "CloudFront's requests": EDGE_REQUESTS / rate["edge requests"],
        "EventBridge's calls": BUS_CALLS / rate["events"],
    }
    (first, most), *later = sorted(events.items(), key=lambda limit: limit[1])
    yield Row(
        "Such events on one stack at once", f"{int(most):,} ({int(most) * TABLES:,} tables), by {first}"
    )
    yield Row("The limits after that, in events", "; ".join(f"{name} {int(n):,}" for name, n in later))
    yield from _in_a_new_account()


def _in_a_new_account() -> Iterator[Row]:
    played = played_round(team_pages=False).invocations
    events, opening = 0, []
    while True:
        first, *later = refused_by_minute(played, events + 1, NEW_ACCOUNT_CONCURRENCY)
        opening.append(first)
        if max(later) > REFUSED_AT_MOST:
            break
        events += 1
    yield Row(
        f"Such events in an account with a concurrency of {NEW_ACCOUNT_CONCURRENCY}",
        f"{events}, with at most {REFUSED_AT_MOST:.0%} of calls refused in any minute after the first",
    )
    yield Row(
        "Calls refused in the first minute, as every page loads and every function is cold",
        ", ".join(f"{share:.1%} with {number}" for number, share in enumerate(opening, 1)),
    )
