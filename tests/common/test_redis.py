"""Each way to write REDIS_URL, and a Redis that is away or frozen."""

import subprocess
from contextlib import contextmanager
from functools import partial
from urllib.parse import quote

import pytest
from django.core.cache import cache, caches
from django.core.exceptions import ImproperlyConfigured
from kombu.exceptions import OperationalError
from redis import Redis

from config.common.limits import Limit
from tests.support import services, sites

PASSWORD = "p@ss;w,rd/%41"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, redis, need):
    """A Redis with a password, on a plain port, a TLS port and a unix socket."""
    folder = tmp_path_factory.mktemp("redis")
    openssl = need(partial(services.find_program, "openssl", package="openssl"))
    make_certificate = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert "
        "-subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([openssl, *make_certificate.split()], cwd=folder, check=True)
    tls_port = services.free_port()
    options = (
        f"--requirepass {PASSWORD} --unixsocket {folder}/socket --tls-port {tls_port} "
        f"--tls-cert-file {folder}/cert --tls-key-file {folder}/key --tls-auth-clients no"
    )
    with services.redis(*options.split()) as server:
        password = quote(PASSWORD, safe="")
        yield {"port": server.port, "tls": tls_port, "folder": folder, "password": password}


@pytest.mark.parametrize(
    "spelling",
    [
        "redis://:{password}@127.0.0.1:{port}/3",
        "redis://default:{password}@127.0.0.1:{port}?db=3",
        "redis://127.0.0.1:{port}/1?db=3&password={password}&health_check_interval=9",
        "rediss://:{password}@127.0.0.1:{tls}/3?ssl_ca_certs={folder}/cert",
        "rediss://:{password}@127.0.0.1:{tls}/3?ssl_cert_reqs=none",
        "unix://:{password}@{folder}/socket?db=3",
    ],
)
def test_celery_the_cache_and_the_limits_all_use_the_database_named(guarded, settings, spelling):
    url = spelling.format(**guarded)
    with Redis("127.0.0.1", guarded["port"], 3, PASSWORD) as third:
        third.flushall()
        sites.turn_limits_on(settings, url)
        with sites.celery_for(REDIS_URL=url) as celery:
            celery.send_task("greet", retry=False)
        cache.set("greeting", "hello")
        Limit.RENAMES.spend(sites.new_name())
        assert third.llen("tercet:celery") == 1
        assert [len(third.keys(each)) for each in ("*greeting", "*RENAMES*")] == [1, 1]


@pytest.mark.parametrize(
    "spelling",
    [
        "rediss://:{password}@127.0.0.1:{tls}",
        "rediss://:{password}@localhost:{tls}?ssl_ca_certs={folder}/cert",
    ],
    ids=["unknown issuer", "another name"],
)
def test_celery_refuses_a_bad_certificate(guarded, spelling):
    broker = sites.celery_for(REDIS_URL=spelling.format(**guarded)).connection_for_write()
    with broker, pytest.raises(OperationalError, match="certificate verify failed"):
        broker.ensure_connection(max_retries=0)


@pytest.mark.parametrize("url", ["redis://127.0.0.1/three", "redis://127.0.0.1?db=x", "unix://"])
def test_a_mistyped_url_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL"):
        sites.settings_for(REDIS_URL=url)


@pytest.fixture
def own_redis(redis, settings):
    with services.redis() as server:
        sites.turn_limits_on(settings, server.url)
        yield server


@contextmanager
def stopped(server):
    server.stop()
    yield
    server.start()


def test_logins_limits_and_lockouts_carry_on_without_redis(db, own_redis):
    ada, bob = sites.new_name(), sites.new_name()
    assert sites.wrong_passwords_allowed(ada) == sites.uses_allowed(Limit.DOWNLOADS, ada) == 10
    with stopped(own_redis):
        assert sites.wrong_passwords_allowed(ada) == sites.uses_allowed(Limit.DOWNLOADS, ada) == 0
        assert sites.wrong_passwords_allowed(bob) == sites.uses_allowed(Limit.DOWNLOADS, bob) == 10
    with Redis.from_url(own_redis.url) as client:
        services.wait_until(lambda: cache.set("back", True) or client.keys("*back"))


def test_requests_share_their_connections_to_the_cache(own_redis):
    # Django gives each request a backend of its own.
    backends = [caches.create_connection("default") for _ in range(5)]
    with Redis.from_url(own_redis.url) as client:
        before = client.info()["total_connections_received"]
        for number, backend in enumerate(backends):
            backend.set(f"greeting-{number}", "hello")
        assert len(client.keys("*greeting*")) == 5
        assert client.info()["total_connections_received"] - before == 1


def test_only_one_request_waits_for_a_frozen_redis(api, own_redis, caplog):
    game = (ada := api("ada")).deal()
    with Redis.from_url(own_redis.url) as client:

        def connections_so_far():
            return client.info()["total_connections_received"]

        before = connections_so_far()
        with own_redis.frozen():
            ada.take_sets(game, 5)
        # A request that gives up on Redis drops its connection, and the next would open another.
        assert connections_so_far() - before < 5
    assert caplog.text.count("Redis is away") == 1
