import os
import random
import sqlite3
from contextlib import ExitStack, closing
from unittest.mock import patch

import hypothesis
import pytest
import time_machine
from django.core.cache import caches
from django.core.management.commands import flush
from django.db import connection

from tests.support import services
from tests.support.server import Server, tercet

pytest_plugins = ["tests.support.kinds", "tests.support.scheduling"]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    # Time says nothing here, since these tests give way to servers and browsers.
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def need():
    """Calls a function that needs a program. Without it the test skips, but in CI it fails."""

    def call(function):
        try:
            return function()
        except services.MissingProgramError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))

    return call


@pytest.fixture(scope="session")
def postgres(need):
    with ExitStack() as stack:
        yield need(lambda: stack.enter_context(services.postgres()))


@pytest.fixture(scope="session")
def redis(need):
    with ExitStack() as stack:
        yield need(lambda: stack.enter_context(services.redis()))


@pytest.fixture(scope="session")
def migrated_database(postgres, tmp_path_factory):
    """Makes PostgreSQL databases that are already migrated, and returns their URLs."""
    url = postgres.new_database()
    assert tercet(tmp_path_factory.mktemp("site"), "migrate", DATABASE_URL=url).returncode == 0
    return lambda: postgres.new_database(copy_of=url)


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def mode(request):
    return request.param


@pytest.fixture(scope="session")
def new_server(request, mode, tmp_path_factory):
    """Makes real servers: the default mode, then two workers on PostgreSQL and Redis.

    The latter has Celery's worker and beat beside it only if `celery` is asked for.
    """

    def make(*, celery=False, first_start=False, **env):
        folder = tmp_path_factory.mktemp("site")
        if mode == "sqlite":
            return Server(folder, env=env, first_start=first_start)
        if first_start:
            env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        else:
            env["DATABASE_URL"] = request.getfixturevalue("migrated_database")()
        env["REDIS_URL"] = request.getfixturevalue("redis").new_database()
        return Server(folder, env=env, workers=2, celery=celery)

    return make


@pytest.fixture(scope="session")
def shared_server(new_server):
    with new_server() as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Other tests use it too, so leave it running, and give accounts names of their own."""
    if shared_server.process.poll() is not None:
        shared_server.start()
    start = len(shared_server.log)
    yield shared_server
    assert "Traceback" not in shared_server.log[start:], shared_server.log[start:]


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """After a test that commits, a copy of the new database is put back.

    Django would empty the tables and load the permissions and rulesets again, which takes longer
    than most such tests do.
    """

    def put_back(*arguments, **options):
        new.backup(connection.connection)

    with closing(sqlite3.connect(":memory:")) as new:
        connection.connection.backup(new)
        with patch.object(flush.Command, "handle", put_back):
            yield


@pytest.fixture(autouse=True)
def nothing_kept():
    """What a process keeps for a few seconds, such as who is online, would outlive a test."""
    caches["local"].clear()


@pytest.fixture(autouse=True)
def seeded_chance(request, monkeypatch):
    """In this process, a test gets the same decks, bots and made-up names in every run."""
    chance = random.Random(request.node.nodeid.partition("@")[0])
    for method in ("random", "getrandbits"):
        monkeypatch.setattr(random.SystemRandom, method, getattr(chance, method))


@pytest.fixture
def clock():
    """Stops time in this process. `clock.shift(seconds)` moves it."""
    with time_machine.travel("2031-03-04 12:00 +0000", tick=False) as traveller:
        yield traveller


@pytest.fixture
def api(db):
    """Makes callers of the REST API in this process: `api("ada")`, or `api()` for nobody."""
    from tests.support.inprocess import caller

    return caller
