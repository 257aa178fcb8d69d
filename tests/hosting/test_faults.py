"""Faults in real processes, while rated games are being played."""

import resource
import socket
import time
import uuid
from collections import Counter
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from games.rules.verify import verify
from tests.support import services
from tests.support.events import Desk
from tests.support.scripted import ScriptedPlayer, playing
from tests.support.server import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.processes

OUTAGE_SECONDS = 3
SERVICE_RESTART = 1012


@pytest.fixture(scope="module")
def scaled(tmp_path_factory, postgres, redis):
    """Its services are its own, since they get stopped. The fixtures only say if there are any."""
    with services.postgres() as database, services.redis() as broker:
        env = {"DATABASE_URL": database.new_database(), "REDIS_URL": broker.new_database()}
        with Server(tmp_path_factory.mktemp("site"), env=env, workers=2, celery=True) as server:
            server.postgres, server.redis = database, broker
            yield server


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(params=["default", "scaled"])
def either(request):
    return request.getfixturevalue(request.param)


@contextmanager
def mid_game(server):
    """The body is the fault and its repair. Afterwards, all must be as if nothing had happened."""
    people = server.players(*(f"p{uuid.uuid4().hex[:12]}" for _ in range(8)))
    players = []
    for host, guest in zip(people[::2], people[1::2], strict=True):
        game = host.deal(guest, deck=None, rated=True)
        players += [ScriptedPlayer(host, game), ScriptedPlayer(guest, game)]
    organiser = people[0]
    with playing(players):
        wait_until(lambda: all(each.view.get("deck_left", 99) < 66 for each in players), 60)
        # A deadline for the sweeper and a start for Celery, both due during the fault.
        timed = organiser.open(rules={"time_limit": 10})
        soon = datetime.now(UTC) + timedelta(seconds=2)
        desk = Desk(organiser, venue="online", starts_at=(soon + timedelta(1)).isoformat())
        desk.seat(*people[1:3])
        desk.ok(organiser.request("PATCH", desk.path, {"starts_at": soon.isoformat()}))
        organiser.send(timed, "start", countdown=2)
        yield players
        for player in players:
            player.may_finish.set()
        wait_until(lambda: all(each.view["status"] == "finished" for each in players), 90)
    wait_until(lambda: all(server.is_ready() for _ in range(6)), 60)
    for player in players:
        assert_whole(player)
    wait_until(lambda: organiser.view(timed)["status"] == "finished", every=0.5)
    assert [move["type"] for move in organiser.record(timed)["moves"]] == ["time_up"]
    wait_until(lambda: desk.event["status"] == "running", 60, every=0.5)
    assert len(desk.all("rounds/")) == 1
    dailies = Counter(each["ruleset"] for each in organiser.get("daily/").json()["challenges"])
    assert list(dailies.values()) == [1] * 4


def assert_whole(player):
    caller, record = player.caller, player.caller.record(player.game)
    verify(record)
    [seat] = [each["seat"] for each in record["players"] if each["user_id"] == caller.id]
    assert [move["cards"] for move in record["moves"] if move["seat"] == seat] == player.won
    assert player.outcomes <= {None, "game_over"}
    assert player.view == caller.view(player.game)
    assert [row["game"] for row in caller.all(f"users/{caller.name}/ratings/classic/")] == [
        player.game
    ]


def health(server):
    answer = server.http.get("/healthz")
    return answer.text if answer.status_code == 503 else ""


def test_each_web_worker_is_killed(scaled):
    with mid_game(scaled) as players:
        for worker in scaled.workers:
            worker.kill()
            time.sleep(1)
    assert all("cut off" in each.told for each in players)


def test_the_only_process_is_killed(default):
    with mid_game(default) as players:
        default.kill()
        default.start()
    assert all("cut off" in each.told for each in players)


def test_the_server_is_stopped_politely(either):
    with mid_game(either) as players:
        either.stop()
        either.start()
    assert all(SERVICE_RESTART in each.told for each in players)


def test_a_stop_in_the_middle_of_many_handshakes_logs_no_error(default):
    handshake = (
        f"GET /ws/games/{default.guest().deal()}/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    with ExitStack() as stack:
        address = ("127.0.0.1", default.port)
        clients = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(800)]
        for client in clients:
            client.sendall(handshake.encode())
        assert clients[0].recv(12) == b"HTTP/1.1 101"
        default.stop()
    default.start()
    assert "Traceback" not in default.log


def test_celerys_worker_and_beat_are_killed_and_then_there_are_two_of_each(scaled):
    with mid_game(scaled) as players:
        for process in scaled.beside:
            process.kill()
        time.sleep(OUTAGE_SECONDS)
        for command in ("worker", "beat"):
            scaled.start_beside(command)
    spares = [scaled.start_beside(command) for command in ("worker", "beat")]
    wait_until(lambda: scaled.log.count("scheduler is running") == 3, 60)
    with mid_game(scaled) as more_players:
        time.sleep(OUTAGE_SECONDS)
    for process in spares:
        process.kill()
    assert not any(each.told for each in players + more_players)


def test_play_goes_on_while_redis_restarts(scaled):
    with mid_game(scaled) as players:
        scaled.redis.stop()
        try:
            before = players[0].view["seq"]
            assert "Redis" in health(scaled)
            # Sockets open on either worker, and hear of moves on the other.
            for _ in range(4):
                with scaled.nobody().socket(players[0].game) as socket:
                    socket.update_at(before + 2)
            with scaled.browser() as browser:
                assert (
                    browser.submit("/accounts/login/", login="x", password="y").status_code == 200
                )
        finally:
            scaled.redis.start()
    assert not any(each.told for each in players)


def test_postgresql_restarts(scaled):
    with mid_game(scaled) as players:
        scaled.postgres.stop()
        try:
            assert "database" in health(scaled)
            page = scaled.http.get("/lobby/")
            assert (page.status_code, "Nothing is lost" in page.text) == (503, True)
        finally:
            scaled.postgres.start()
    assert all("unavailable" in each.told for each in players)


def test_postgresql_refuses_writes(scaled):
    name = scaled.env["DATABASE_URL"].rpartition("/")[2]

    def set_read_only(value):
        with psycopg.connect(f"{scaled.postgres.url}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
        scaled.postgres.drop_connections(name)

    with mid_game(scaled) as players:
        set_read_only("on")
        try:
            wait_until(lambda: "sweeper" in health(scaled), 30, every=0.5)
            assert "not taking writes" in health(scaled)
            assert players[0].caller.post("games/", {"ruleset": "classic"}).status_code == 503
        finally:
            set_read_only("off")
    assert all("unavailable" in each.told for each in players)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It needs Linux.")
def test_sqlites_disk_is_full(default):
    usual = resource.prlimit(default.process.pid, resource.RLIMIT_FSIZE)
    with mid_game(default) as players:
        # Room for the log, but not for the database.
        resource.prlimit(default.process.pid, resource.RLIMIT_FSIZE, (60_000, usual[1]))
        try:
            wait_until(lambda: all("unavailable" in each.told for each in players))
            wait_until(lambda: "sweeper" in health(default), 30, every=0.5)
            assert "disk may be full" in health(default)
        finally:
            resource.prlimit(default.process.pid, resource.RLIMIT_FSIZE, usual)
