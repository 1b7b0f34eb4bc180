import os

import pytest
from hypothesis import settings

from tests.support.hall import Hall

os.environ.update(
    AWS_ACCESS_KEY_ID="testing", AWS_SECRET_ACCESS_KEY="testing", AWS_EC2_METADATA_DISABLED="true"
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def hall():
    hall = Hall()
    yield hall
    hall.close()
