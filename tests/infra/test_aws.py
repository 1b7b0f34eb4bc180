import pytest
from botocore.exceptions import (
    ConnectionClosedError,
    ConnectTimeoutError,
    EndpointConnectionError,
    ReadTimeoutError,
)

from infra import aws
from infra.failures import Unavailable
from tests.support.aws import dummy_account

GATEWAY_SECONDS = 30


def test_a_client_gives_up_well_before_the_gateway_does():
    with dummy_account():
        config = aws.client("dynamodb").meta.config
    waiting = config.retries["total_max_attempts"] * (config.connect_timeout + config.read_timeout)
    assert waiting < GATEWAY_SECONDS / 2


@pytest.mark.parametrize(
    "silence", [ConnectTimeoutError, ReadTimeoutError, EndpointConnectionError, ConnectionClosedError]
)
def test_a_service_that_does_not_answer_is_unavailable(silence):
    with pytest.raises(Unavailable), aws.calling_aws():
        raise silence(endpoint_url="http://emulator.invalid")
