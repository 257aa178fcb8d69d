from functools import partial

import pytest

from tests.support.events import Desk


@pytest.fixture
def new_desk(api):
    return partial(Desk, api("org"))
