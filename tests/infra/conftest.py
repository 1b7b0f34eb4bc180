import pytest
from botocore.stub import Stubber

from infra import aws
from tests.support.aws import dummy_account, mock_stack


@pytest.fixture
def stack():
    with mock_stack() as stack:
        yield stack


@pytest.fixture
def scripted():
    """Makes clients that give only the replies that a test lines up, and checks that each was asked for."""
    scripts = []

    def script_for(service):
        scripts.append(Stubber(aws.client(service)))
        scripts[-1].activate()
        return scripts[-1]

    with dummy_account():
        yield script_for
    for script in scripts:
        script.assert_no_pending_responses()
