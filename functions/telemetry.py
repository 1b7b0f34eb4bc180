"""Logs and metrics on AWS: JSON lines that carry a request id, on standard output for CloudWatch."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

NAMESPACE = "Spadeboard"


class Telemetry:
    """For one invocation."""

    def __init__(self) -> None:
        self.log = _logger()
        self._metrics = _metrics()

    def count(self, metric: str, times: int = 1) -> None:
        self._metrics.add_metric(metric, MetricUnit.Count, times)

    def time(self, metric: str, seconds: float) -> None:
        self._metrics.add_metric(metric, MetricUnit.Milliseconds, round(seconds * 1000))

    def flush(self) -> None:
        if self._metrics.metric_set:
            self._metrics.flush_metrics()


@contextmanager
def observing(request_id: str) -> Iterator[Telemetry]:
    telemetry = Telemetry()
    try:
        with telemetry.log.append_context_keys(request_id=request_id):
            yield telemetry
    finally:
        telemetry.flush()


@cache
def _metrics() -> EphemeralMetrics:
    """Slow to make, and emptied by each flush, so one serves every invocation."""
    return EphemeralMetrics(namespace=NAMESPACE, service=_logger().service)


@cache
def _logger() -> Logger:
    logger = Logger(utc=True, use_rfc3339=True)
    # The services and the adapters know only the standard library's logging.
    for package in ("functions", "infra"):
        plain = logging.getLogger(package)
        plain.handlers, plain.propagate = [logger.registered_handler], False
        plain.setLevel(logger.log_level)
    return logger
