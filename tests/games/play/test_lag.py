"""Echoes and held claims on real sockets."""

from games.play.lag_reports import LagReporter
from tests.support.cards import A_SET, ANOTHER_SET
from tests.support.clients import command
from tests.support.distance import ping, race, seem_far
from tests.support.server import in_default_mode_only
from tests.support.services import wait_until


def lags(player, game):
    return [each.get("lag_ms") for each in player.view(game)["players"]]


def test_through_a_delaying_proxy_the_far_player_who_thinks_faster_takes_the_sets(server):
    # Without holds, the near player would be 120 ms ahead every time.
    _, far = race(server, round_trips_ms=(0, 240), thinking_ms=(130, 10), sets=5)
    assert far >= 4


def test_a_claim_over_rest_is_held_by_the_cap_however_slow_the_echoes(server):
    ada, bob = server.guests(2)
    game = ada.open(deck=A_SET, rules={"target": 1})
    with bob.socket(game) as far:
        # He is measured while he only watches.
        seem_far(far, 0.4)
        assert lags(ada, game) == [None]
        bob.send(game, "join")
        wait_until(lambda: lags(ada, game)[1])
        assert lags(ada, game)[1] >= 400
        ada.send(game, "start")
        assert ada.claim(game, A_SET)["outcome"] == "ok"
    assert ada.record(game)["moves"][0]["at_ms"] >= 250


def test_false_echoes_get_no_answer_and_a_closed_socket_slows_nobody(server):
    ada, bob = server.guests(2)
    game = ada.deal(bob)
    with ada.socket(game) as near, bob.socket(game) as far:
        once, foreign = ping(far), [ping(near) for _ in range(3)]
        for probe in (once, once, once, *foreign, "guess", None, 7, [once], {}):
            far.write({"type": "echo", "probe": probe})
        far.write({"type": "echo"})
        ping(far)
        assert [each["type"] for each in far.received] == ["update", "pong", "pong"]
        assert lags(ada, game) == [None, None]
        seem_far(far, 0.05)
        assert lags(ada, game)[1] >= 50
    wait_until(lambda: lags(ada, game) == [None, None])


def test_only_those_who_ask_hear_of_a_new_figure(server):
    ada, bob = server.guests(2)
    game = ada.deal(bob)
    with server.nobody().socket_at(f"/ws/games/{game}/?lag=1", "update") as watcher:
        with bob.socket(game) as far:
            seem_far(far, 0.05)
            assert watcher.next("lag") == {"type": "lag", "lag_ms": lags(ada, game)}
            ping(far)
            assert {each["type"] for each in far.received} == {"update", "pong"}
        assert watcher.next("lag")["lag_ms"] == [None, None]


@in_default_mode_only
def test_a_held_claim_blocks_nothing_and_outlives_its_socket_and_its_server(new_server):
    with new_server(TERCET_LAG_MS="2000", TERCET_RATE_LIMITS="on") as server:
        ada, bob = server.guests(2)
        game, elsewhere = ada.deal(bob), ada.deal()
        with bob.socket(game) as far:
            seem_far(far, 2)
            with ada.socket(game) as near:
                # More than the limit for frames.
                for _ in range(150):
                    near.write({"type": "echo", "probe": "stale"})
                near.write(command("claim", id="held", cards=A_SET))
                ping(near)
                assert ada.claim(elsewhere, A_SET)["outcome"] == "ok"
                assert far.send("claim", cards=ANOTHER_SET)["outcome"] == "ok"
                near.next("update")
                assert [each["type"] for each in near.received] == ["update", "pong", "update"]
            server.kill()
        server.start()
        wait_until(lambda: ada.scores(game) == [1, 1])
        assert ada.claim(game, A_SET, id="held")["outcome"] == "ok"
        assert ada.scores(game) == [1, 1]


def test_a_game_is_told_only_of_a_change_or_before_its_figure_lapses(settings):
    settings.LAG_MS = 250
    reporter = LagReporter()
    figures = [(0, None), (1, 100), (5, 104), (10, 300), (15, 900), (31, 900)]
    reports = [reporter.report(ms, now) for now, ms in figures]
    assert [each and each.ms for each in reports] == [None, 100, None, 300, None, 900]


def test_with_a_cap_of_0_no_game_is_told_anything(settings):
    settings.LAG_MS = 0
    reporter = LagReporter()
    assert (reporter.report(200, 0), reporter.withdrawal()) == (None, None)
