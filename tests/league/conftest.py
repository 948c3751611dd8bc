import pytest

from tests.club import a_night


@pytest.fixture
def night(db):
    return a_night()
