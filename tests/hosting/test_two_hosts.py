"""Two servers of one site, so that every update has to cross Redis."""

from functools import partial

import pytest

from tests.support import services
from tests.support.server import SkippingServer
from tests.support.services import at_once


@pytest.fixture(scope="module")
def hosts(tmp_path_factory, migrated_database, redis):
    with services.redis() as broker:
        env = {"DATABASE_URL": migrated_database(), "REDIS_URL": broker.new_database()}
        with (
            SkippingServer(tmp_path_factory.mktemp("one"), env=env) as one,
            SkippingServer(tmp_path_factory.mktemp("two"), env=env) as two,
        ):
            yield one, two, broker


def events_of_a_move(player, game, socket):
    player.take_sets(game)
    return [event["type"] for event in socket.update_at(player.view(game)["seq"])["events"]]


def test_a_socket_left_idle_for_a_minute_still_works(hosts):
    one, two, _ = hosts
    game = (ada := one.guest()).deal()
    with two.nobody().socket(game) as socket:
        at_once(partial(one.skip, 61), partial(two.skip, 61))
        assert "set" in events_of_a_move(ada, game, socket)
    assert "ERROR" not in one.log + two.log


def test_without_redis_an_update_is_made_up_for_and_then_they_flow_again(hosts):
    one, two, broker = hosts
    game = (ada := one.guest()).deal()
    with two.nobody().socket(game) as socket:
        broker.stop()
        assert events_of_a_move(ada, game, socket) == []
        broker.start()
        assert any(events_of_a_move(ada, game, socket) for _ in range(10))
