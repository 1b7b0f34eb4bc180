"""Clients for AWS that give up in time, and what their errors mean to the rest of the product."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from botocore.exceptions import ClientError, HTTPClientError, IncompleteReadError
from botocore.exceptions import ConnectionError as ConnectionFailed

from infra.failures import Conflict, Unavailable

if TYPE_CHECKING:
    from botocore.config import Config
    from botocore.session import Session

Service = Literal["dynamodb", "events", "secretsmanager", "sqs"]

# DynamoDB names a failure one way for a plain write, and another among a transaction's reasons.
_CONFLICTS = {
    "ConditionalCheckFailed",
    "ConditionalCheckFailedException",
    "TransactionConflict",
    "TransactionConflictException",
}
_BUSY = {
    "ProvisionedThroughputExceeded",
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "RequestThrottled",
    "ThrottlingError",
    "ThrottlingException",
    # The SDK sent a transaction again while its first try was still running.
    "TransactionInProgressException",
}


def client(service: Service) -> Any:
    """A client for the environment's region and credentials, and for `AWS_ENDPOINT_URL` if that is set."""
    return session().create_client(service, config=_impatient())


@cache
def session() -> "Session":
    """boto3 would give the same clients, after importing much that only S3 needs."""
    # Imported here, so that a laptop never pays for it.
    from botocore.session import get_session

    return get_session()


def _impatient() -> "Config":
    from botocore.config import Config

    # The gateway waits 30 seconds. Three tries and the pauses between them take about half of that.
    return Config(
        connect_timeout=1,
        read_timeout=3,
        retries={"mode": "standard", "total_max_attempts": 3},
        tcp_keepalive=True,
        # Our requests have a few fixed shapes, and the service checks them anyway.
        parameter_validation=False,
    )


@contextmanager
def calling_aws() -> Iterator[None]:
    """Raise `Conflict` or `Unavailable` where trying again can help. Any other error is a bug, and passes."""
    try:
        yield
    except (ConnectionFailed, HTTPClientError, IncompleteReadError) as error:
        raise Unavailable(str(error)) from error
    except ClientError as error:
        codes = _codes(error)
        if codes & _CONFLICTS:
            raise Conflict(str(error)) from error
        if codes & _BUSY or _is_the_services_fault(error):
            raise Unavailable(str(error)) from error
        raise


def _codes(error: ClientError) -> set[str | None]:
    causes = [error.response.get("Error", {}), *error.response.get("CancellationReasons", [])]
    return {cause.get("Code") for cause in causes}


def _is_the_services_fault(error: ClientError) -> bool:
    status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
    return status == 429 or status >= 500
