"""Measuring round trips, and the holds that follow from them."""

import pytest

from config.realtime.round_trips import RoundTrips
from games.rules import lag
from games.rules.commands import ReportLag
from tests.support.distance import CAP_MS, simulate
from tests.support.table import Table


def measured(*samples_ms, at=0):
    meter = RoundTrips()
    for ms in samples_ms:
        assert meter.take_echo(meter.new_probe(-ms / 1000), 0)
    return meter.usual_ms(at)


def holds(*lags_ms, table=None):
    table = table or Table(players=len(lags_ms))
    for seat, ms in enumerate(lags_ms):
        table.game = lag.with_report(table.game, seat, ReportLag(0, ms, CAP_MS), table.now)
    return [lag.hold_ms(table.game, seat) for seat in range(len(lags_ms))]


def test_three_recent_echoes_count_and_stalls_do_not():
    assert measured(80, 80) is None
    assert measured(80, 900, 80) == 80
    assert measured(900, 900, 80, 80) == 80
    assert measured(*[80] * 5, *[900] * 4) == 80
    assert measured(*[80] * 9, *[200] * 5) == 200
    assert measured(80, 80, 80, at=60) is None


def test_a_probe_counts_once_and_on_its_own_socket():
    meter, other = RoundTrips(), RoundTrips()
    probe = meter.new_probe(0)
    for false in (other.new_probe(0), "", None, 7, [probe], {}):
        assert not meter.take_echo(false, 1)
    assert [meter.take_echo(probe, 1) for _ in range(2)] == [True, False]


def test_probes_that_are_never_echoed_do_not_pile_up():
    meter = RoundTrips()
    probes = [meter.new_probe(0) for _ in range(100)]
    assert sum(meter.take_echo(probe, 1) for probe in probes) == 16


@pytest.mark.parametrize(
    ("lags_ms", "expected"),
    [
        ((10, 160), [150, 0]),
        ((None, 60, 160), [160, 100, 0]),
        ((None, None), [0, 0]),
        ((1, 9), [0, 0]),
        ((150, 155), [0, 0]),
        ((200,), [0]),
        ((None, 60_000), [CAP_MS, 0]),
        ((100, 400, 900), [CAP_MS - 100, 0, 0]),
    ],
)
def test_a_seat_waits_for_its_lead_over_the_furthest_up_to_the_cap(lags_ms, expected):
    assert holds(*lags_ms) == expected


def test_a_seat_that_has_resigned_slows_nobody():
    table = Table(players=3)
    table.send(2, "resign")
    assert holds(10, 40, 200, table=table) == [30, 0, 0]


@pytest.mark.parametrize("ruleset", ["together", "consetration-hero"])
def test_nobody_waits_where_nobody_races(ruleset):
    assert holds(10, 160, table=Table(ruleset)) == [0, 0]


def test_a_seat_counts_as_near_as_its_nearest_socket():
    table = Table()

    def hold_after(report):
        table.game = lag.with_report(table.game, 1, report, table.now)
        return lag.hold_ms(table.game, 0)

    assert hold_after(ReportLag(1, 40, CAP_MS)) == 40
    assert hold_after(ReportLag(2, 900, CAP_MS)) == 40
    assert hold_after(ReportLag(1)) == CAP_MS
    assert hold_after(ReportLag(2)) == 0


@pytest.mark.parametrize("jitter_ms", [(0, 0), (20, 20)])
def test_equals_who_are_150_ms_apart_share_the_sets(jitter_ms):
    assert 0.48 <= simulate((10, 160), jitter_ms=jitter_ms, races=6000) <= 0.52
    assert simulate((10, 160), jitter_ms=jitter_ms, cap_ms=0, races=1000) < 0.35


@pytest.mark.long
def test_equals_share_the_sets_though_only_the_far_ones_connection_is_unsteady():
    assert 0.48 <= simulate((10, 160), jitter_ms=(5, 50)) <= 0.52


def test_stalling_echoes_gains_no_more_than_a_head_start_of_the_cap():
    head_start = simulate((CAP_MS, 0), cap_ms=0, races=1000)
    assert 0.5 < simulate((0, 0), stalling_ms=(0, 5000), races=1000) <= head_start
