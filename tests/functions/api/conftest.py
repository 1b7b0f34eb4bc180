import pytest


@pytest.fixture
def organizer(hall):
    """Six teams, in a first round that runs from 18:00 to 18:20."""
    return hall.started()


@pytest.fixture
def tablet(organizer):
    """At table 1."""
    return organizer.tablet()
