"""List prices in us-east-1, with no free tier, times what an event uses and what an idle stack keeps."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.aws.event import SECONDS, usage
from benchmarks.aws.template import all_of, megabytes
from benchmarks.row import Row

MILLION, GB, HOURS_A_MONTH = 1e6, 2**30, 730

EDGE_REQUEST, EDGE_FUNCTION, BYTE_OUT = 1.00 / MILLION, 0.10 / MILLION, 0.085 / GB
GATEWAY_REQUEST = 1.00 / MILLION
INVOCATION, GB_SECOND = 0.20 / MILLION, 0.0000166667
READ_UNIT, WRITE_UNIT = 0.125 / MILLION, 0.625 / MILLION
BUS_EVENT, QUEUE_REQUEST, SECRET_READ = 1.00 / MILLION, 0.40 / MILLION, 0.05 / 10_000
BYTE_LOGGED = 0.50 / GB
# For a month. The table's bytes are paid for twice: as they are, and for point-in-time recovery.
SECRET, ALARM, METRIC = 0.40, 0.10, 0.30
TABLE_BYTE, LOG_BYTE = (0.25 + 0.20) / GB, 0.03 / GB

# Assumed. An invocation logs Lambda's three lines and one of ours, and a hand logs its metric too.
INVOCATION_LOG_BYTES, GATEWAY_LOG_BYTES, METRIC_LOG_BYTES = 700, 200, 350
METRICS, WARM_FUNCTIONS, SECRETS_KEPT_SECONDS = 7, 10, 300
LONG_POLL_SECONDS = 20


def event_bill(used: Counter[str]) -> dict[str, float]:
    gb_seconds = sum(
        used[f"{name} ms"] / 1000 * megabytes(name) / 1024 for name in ("ApiFunction", "RelayFunction")
    )
    return {
        "CloudFront requests": used["edge requests"] * (EDGE_REQUEST + EDGE_FUNCTION),
        "transfer": used["bytes out"] * BYTE_OUT,
        "gateway": used["gateway requests"] * GATEWAY_REQUEST,
        "Lambda": used["invocations"] * INVOCATION + gb_seconds * GB_SECOND,
        "DynamoDB": used["read units"] * READ_UNIT + used["write units"] * WRITE_UNIT,
        "logs": _bytes_logged(used) * BYTE_LOGGED,
        "metrics, events and secrets": METRICS * METRIC * SECONDS / 3600 / HOURS_A_MONTH
        + used["events"] * BUS_EVENT
        + 2 * WARM_FUNCTIONS * SECONDS / SECRETS_KEPT_SECONDS * SECRET_READ,
    }


def idle_bill(used: Counter[str], *, standby: bool) -> dict[str, float]:
    """Holding one event. Lambda's polls of a stream are free, and so is a metric in an hour with no data."""
    alarms = [each for each in all_of("AWS::CloudWatch::Alarm") if not (standby and "Condition" in each)]
    sources = [each["Properties"] for each in all_of("AWS::Lambda::EventSourceMapping")]
    queues = [each for each in sources if "StartingPosition" not in each]
    # Lambda idles at two pollers, or at five where concurrency has a ceiling.
    pollers = sum(
        5 if "ScalingConfig" in each else 2 for each in queues if not (standby and "Enabled" in each)
    )
    return {
        "alarms": len(alarms) * ALARM,
        "secrets": len(all_of("AWS::SecretsManager::Secret")) * SECRET,
        "queue polling": pollers * HOURS_A_MONTH * 3600 / LONG_POLL_SECONDS * QUEUE_REQUEST,
        "storage": used["bytes stored"] * TABLE_BYTE + _bytes_logged(used) * LOG_BYTE,
    }


def measure() -> Iterator[Row]:
    used = usage()
    bill = event_bill(used)
    yield _at_most(0.60, "AWS cost of 3 hours, 64 teams and 100 scoreboards", bill)
    behind_the_cache = sum(bill[line] for line in ("gateway", "Lambda", "DynamoDB", "logs"))
    more = behind_the_cache * (used["edge requests"] / used["gateway requests"] - 1)
    yield Row("The same if no two scoreboards shared a cache", f"about ${sum(bill.values()) + more:.2f}")
    with_team_pages = sum(event_bill(usage(team_pages=True)).values())
    yield Row("The first if each team also keeps its own page open", f"${with_team_pages:.3f}")
    counts = ("hands", "edge requests", "gateway requests", "read units", "write units")
    yield Row("What that event uses", ", ".join(f"{used[what]:,} {what}" for what in counts))
    yield _at_most(1, "AWS cost of an idle month, as deployed", idle_bill(used, standby=False))
    yield _at_most(1, "AWS cost of an idle month, with `Standby`", idle_bill(used, standby=True))


def _bytes_logged(used: Counter[str]) -> int:
    return (
        used["invocations"] * INVOCATION_LOG_BYTES
        + used["gateway requests"] * GATEWAY_LOG_BYTES
        + used["hands"] * METRIC_LOG_BYTES
    )


def _at_most(limit: float, what: str, bill: dict[str, float]) -> Row:
    total = sum(bill.values())
    lines = ", ".join(f"{name} {dollars:.2f}" for name, dollars in bill.items() if dollars >= 0.005)
    return Row(what, f"${total:.3f} ({lines})", f"at most ${limit:.2f}", total <= limit)
