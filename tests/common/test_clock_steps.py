"""The wall clock is set back, or repeats an hour in autumn."""

import time
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from celery.beat import Service
from celery.signals import before_task_publish
from django.core.cache import caches
from redis import Redis

from config.common.limits import Limit
from tests.support import sites

HOUR = 3600


@pytest.fixture(params=["memory", pytest.param("redis", marks=pytest.mark.processes)])
def set_back_an_hour(request, settings, clock):
    url = request.getfixturevalue("redis").new_database() if request.param == "redis" else ""
    sites.turn_limits_on(settings, url)

    def step():
        clock.shift(-HOUR)
        if url:
            # Redis keeps the moment at which a key ends, so this is how a step looks there.
            with Redis.from_url(url) as client:
                for key in client.scan_iter():
                    client.expire(key, client.ttl(key) + HOUR)

    return step


def test_a_rate_limit_opens_and_counts_afresh(set_back_an_hour):
    ada = sites.new_name()
    assert sites.uses_allowed(Limit.RENAMES, ada) == 20
    set_back_an_hour()
    assert sites.uses_allowed(Limit.RENAMES, ada) == 20


def test_a_lockout_ends_and_counts_afresh(db, set_back_an_hour):
    ada = sites.new_name()
    assert sites.wrong_passwords_allowed(ada) == 10
    set_back_an_hour()
    assert sites.wrong_passwords_allowed(ada) == 10


def test_a_cached_ranking_is_not_kept_for_the_extra_hour(clock):
    caches["local"].set(key := sites.new_name(), "old", 60)
    assert caches["local"].get(key) == "old"
    clock.shift(-HOUR)
    assert caches["local"].get_or_set(key, "new", 60) == "new"


@pytest.fixture
def sent():
    """The headers of the tasks that are sent."""
    tasks = []

    def note(headers, **kwargs):
        tasks.append(headers)

    before_task_publish.connect(note)
    yield tasks
    before_task_publish.disconnect(note)


@pytest.mark.parametrize("step", [-HOUR, 11 * HOUR, 2], ids=["back", "ahead", "autumn"])
def test_beat_goes_on_sending_tasks_that_have_not_expired(sent, monkeypatch, step):
    app = sites.celery_for(TERCET_TIME_ZONE="Europe/London")
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    summer_time_ends = datetime(2031, 10, 26, 1, tzinfo=UTC)
    with time_machine.travel(summer_time_ends - timedelta(seconds=1), tick=False) as clock:
        beat.scheduler.tick()
        clock.shift(step)
        sent.clear()
        two_seconds_on = time.monotonic() + 2
        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda: two_seconds_on)
            assert beat.scheduler.tick() <= 1
        [task] = [each for each in sent if each["task"] == "tournaments.tasks.advance_events"]
        assert datetime.fromisoformat(task["expires"]).timestamp() == time.time() + 5
