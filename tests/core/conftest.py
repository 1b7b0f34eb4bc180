import pytest

from tests.core.notation import sheet


@pytest.fixture
def score(hall):
    """What /v1/score answers to hands written as "bid/tricks bid/tricks"."""
    return lambda *hands, **rules: hall.anyone.post("/v1/score", {"rules": rules, "hands": sheet(*hands)})
