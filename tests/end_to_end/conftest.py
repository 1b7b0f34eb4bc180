import pytest

from tests.support.server import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that do not stop it."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server
