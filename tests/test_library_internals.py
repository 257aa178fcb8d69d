"""Where Tercet relies on more than a library promises. Each test fails if the library changes.

Ruff's SLF001 points out a new use of a private attribute, and the first test a new override.
"""

import asyncio
import inspect
import os
import socket
import subprocess
import sys
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

import pytest
import uvicorn
from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.account.internal.flows.reauthentication import STATE_SESSION_KEY
from asgiref.testing import ApplicationCommunicator
from channels.consumer import AsyncConsumer
from channels.exceptions import StopConsumer
from django.contrib.auth import authenticate
from django.core.cache import cache
from django.db import connection
from rest_framework.request import Request
from uvicorn.supervisors import ChangeReload, Multiprocess
from websockets.asyncio.client import connect

from accounts.links import link_keys, slip_keys
from accounts.models import Mail, User
from config.common.api.wrapping import django_request
from config.common.paging import page_of
from config.realtime.consumers import JsonConsumer

ROOT = Path(__file__).parents[1]
PACKAGES = ("accounts", "config", "games", "tournaments")
PASSWORD = "three squiggles"

# Methods that a library calls, and does not document. If it renamed one, ours would lie unused.
OVERRIDES = [
    "accounts.adapter.AccountAdapter._get_login_attempts_cache_key",
    "accounts.backends.NameOrEmailBackend._authenticate_by_username",
    "accounts.links.LinkKeys._make_hash_value",
    "accounts.links.SlipKeys._make_hash_value",
    "accounts.smtp.EmailBackend.connection_class",
    "config.common.api.schema.RouteSchema.resolve_serializer",
    "config.hosting.postgresql.base.DatabaseWrapper.get_new_connection",
    "config.hosting.sqlite.base.DatabaseWrapper._start_transaction_under_autocommit",
    "config.hosting.sqlite.spares.ReusingWrapper.create_cursor",
    "config.hosting.sqlite.spares.ReusingWrapper.get_new_connection",
    "config.realtime.consumers.JsonConsumer.dispatch",
    "config.realtime.protocol.LeanWebSocket.start_keepalive",
    "games.signals.SavepointSignal._live_receivers",
]


def is_ours(thing):
    return thing.__module__.partition(".")[0] in PACKAGES


def own_classes():
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for _, each in inspect.getmembers(import_module(name), inspect.isclass):
            if each.__module__ == name:
                yield each


def libraries_of(cls):
    return [base for base in cls.__mro__[:-1] if not is_ours(base)]


def test_every_override_of_a_private_method_is_listed():
    found = {
        f"{cls.__module__}.{cls.__name__}.{name}"
        for cls in own_classes()
        for name, method in vars(cls).items()
        if name.startswith("_") and not name.endswith("_")
        if inspect.isfunction(method) and any(name in vars(base) for base in libraries_of(cls))
    }
    assert found == {path for path in OVERRIDES if "._" in path}


@pytest.mark.parametrize("path", OVERRIDES)
def test_the_library_still_has_and_calls_what_is_overridden(path):
    owner, _, name = path.rpartition(".")
    ours, bases = vars(resolve_name(owner))[name], libraries_of(resolve_name(owner))
    theirs = next(vars(base)[name] for base in bases if name in vars(base))
    assert any(f"self.{name}" in inspect.getsource(base) for base in bases)
    ours, theirs = (inspect.signature(getattr(each, "fget", each)) for each in (ours, theirs))
    assert list(ours.parameters) == list(theirs.parameters)


@pytest.mark.django_db
class TestAllauth:
    @pytest.fixture
    def zoe(self):
        return User.objects.create_user("Zoë", password=PASSWORD)

    def test_it_finds_a_name_by_our_key(self, zoe):
        assert authenticate(username="ZOË", password=PASSWORD) == zoe
        assert authenticate(username="ZOË", password="another") is None

    def test_it_counts_wrong_passwords_by_our_key(self, zoe, client, settings, request):
        settings.ACCOUNT_RATE_LIMITS = {"login_failed": "2/5m/key"}
        request.addfinalizer(cache.clear)

        def log_in(name, password, host):
            form = {"login": name, "password": password}
            return client.post("/accounts/login/", form, HTTP_HOST=host)

        log_in("zoe\N{COMBINING DIAERESIS}", "wrong", "localhost")
        log_in("ZOË", "wrong", "127.0.0.1")
        assert "Too many wrong passwords" in log_in("Zoë", PASSWORD, "testserver").text

    def test_it_notes_a_log_in_where_we_take_the_name_out(self, zoe, client):
        client.post("/accounts/login/", {"login": "Zoë", "password": PASSWORD})
        [note] = client.session[AUTHENTICATION_METHODS_SESSION_KEY]
        assert "Zoë" not in note.values()

    def test_it_keeps_an_interrupted_request_where_we_drop_it(self, zoe, client):
        client.force_login(zoe)
        asking = client.post("/accounts/delete/", {"name": "Zoë"}).url
        assert STATE_SESSION_KEY in client.session
        assert client.post(asking, {"password": PASSWORD}).url == "/accounts/delete/"
        assert User.objects.filter(pk=zoe.pk).exists()

    @pytest.mark.parametrize("keys", [slip_keys, link_keys], ids=["slip", "mail"])
    def test_its_keys_are_made_from_our_hash_value(self, zoe, keys):
        key = keys.make_token(zoe)
        assert keys.check_token(zoe, key)
        zoe.slips_made += 1
        assert not keys.check_token(zoe, key)


def test_our_consumer_loop_sets_up_all_that_channels_own_does():
    """`JsonConsumer.__call__` replaces that of Channels, whose other methods rely on its work."""

    async def attributes_of(base):
        class Stopping(base):
            async def stop_now(self, message):
                raise StopConsumer

        talk = ApplicationCommunicator(consumer := Stopping(), {"type": "websocket"})
        await talk.send_input({"type": "stop.now"})
        await talk.wait(30)
        return set(vars(consumer))

    theirs, ours = (asyncio.run(attributes_of(base)) for base in (AsyncConsumer, JsonConsumer))
    assert "base_send" in theirs
    # Only the loop that we replace reads this one.
    assert theirs - ours == {"channel_receive"}


class TestUvicorn:
    def test_its_supervisors_take_what_serve_gives_them(self):
        inspect.signature(ChangeReload).bind("config", target=print, sockets=[])
        inspect.signature(Multiprocess).bind("config", sockets=[])
        assert callable(ChangeReload.run)
        assert callable(Multiprocess.run)

    def test_sending_on_a_socket_that_it_closes_raises_what_consumers_catch(self):
        async def error_from_sending():
            raised = asyncio.Future()

            async def application(scope, receive, send):
                await receive()
                await send({"type": "websocket.accept"})
                await receive()
                try:
                    await send({"type": "websocket.send", "text": "too late"})
                except Exception as error:
                    raised.set_result(error)

            config = uvicorn.Config(application, lifespan="off", log_config=None)
            server = uvicorn.Server(config)
            with socket.create_server(("127.0.0.1", 0)) as listener:
                serving = asyncio.create_task(server.serve([listener]))
                async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}", proxy=None):
                    server.should_exit = True
                    await serving
            return raised.result()

        assert isinstance(asyncio.run(error_from_sending()), RuntimeError | OSError)


def test_rest_framework_keeps_djangos_request_where_we_look(rf):
    assert django_request(Request(plain := rf.get("/"))) is plain


class TestDjango:
    def test_a_query_tells_paging_its_order(self, db):
        users = [User.objects.create_user(name) for name in "abc"]
        rows = User.objects.order_by("-username")
        assert page_of(rows, page_of(rows, None, 2).next_cursor, 2).rows == users[:1]

    def test_it_stamps_rows_by_the_clock_that_the_demo_replaces(self, db):
        then = datetime(2001, 2, 3, tzinfo=UTC)
        with mock.patch("django.utils.timezone.now", return_value=then):
            assert Mail.objects.create().created_at == then

    def test_a_connection_has_what_start_up_and_the_write_path_use(self, db):
        assert issubclass(connection.Database.Error, Exception)
        assert connection.get_connection_params()["database"]
        connection.ensure_connection()
        with connection.make_cursor(connection.connection.cursor()) as cursor:
            assert cursor.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.processes
def test_prometheus_names_a_gauges_file_after_its_process(tmp_path):
    """`/metrics` goes by the name to drop the sockets of a worker that was killed."""
    code = (
        "import os, prometheus_client as p;"
        "p.Gauge('sockets', '', multiprocess_mode='livesum'); print(os.getpid())"
    )
    env = os.environ | {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
    pid = int(subprocess.check_output([sys.executable, "-c", code], env=env))
    assert [path.name for path in tmp_path.iterdir()] == [f"gauge_livesum_{pid}.db"]
