"""How much one stack carries at once: AWS's quotas over the mean rates of the event that `cost` plays."""

from collections.abc import Iterator

from benchmarks.aws.event import SECONDS, TABLES, usage
from benchmarks.aws.template import template
from benchmarks.row import Row

CONCURRENCY, NEW_ACCOUNT_CONCURRENCY, INVOCATIONS_A_SECOND_EACH = 1_000, 10, 10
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
    yield Row(
        f"The same in an account with a concurrency of {NEW_ACCOUNT_CONCURRENCY}",
        f"{int(min(most, NEW_ACCOUNT_CONCURRENCY / concurrency))}",
    )
