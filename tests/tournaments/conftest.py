from functools import partial

import pytest

from games.models import Game
from games.play.write import Submission
from games.play.writer import submit_all
from tests.support.events import Desk
from tournaments.tasks import advance_events


@pytest.fixture
def new_desk(api):
    return partial(Desk, api("org"))


@pytest.fixture
def wait(clock):
    """Moves the clock in one step, and then lets the sweeper and Celery look."""

    def let_pass(seconds):
        clock.shift(seconds)
        submit_all([Submission(game.id) for game in Game.objects.exclude(deadline=None)])
        advance_events()

    return let_pass


@pytest.fixture
def online(new_desk, api, clock):
    def make(names, **settings):
        desk, players = new_desk(venue="online", **settings), [api(name) for name in names]
        desk.seat(*players)
        return desk, *players

    return make
