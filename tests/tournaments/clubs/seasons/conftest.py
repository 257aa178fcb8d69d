import pytest

from tests.support.seasons import League


@pytest.fixture
def league(api):
    return League(api("org"))
