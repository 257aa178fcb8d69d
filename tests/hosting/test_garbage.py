"""When the server looks for garbage. A full collection stalls every game."""

import asyncio
import gc
import weakref

import pytest

from config.hosting import tuning

YOUNG_AFTER = 100


class Cycle:
    def __init__(self, ballast=()):
        self.itself, self.ballast = self, ballast


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.fixture
def thresholds():
    """The server's, on a smaller scale."""
    if not tuning.has_a_middle_generation():
        pytest.skip("This Python collects old objects a few at a time.")
    usual = gc.get_threshold()
    gc.set_threshold(YOUNG_AFTER, 2, 2**31 - 1)
    yield gc.get_threshold()
    gc.set_threshold(*usual)


@pytest.mark.parametrize(("sockets", "is_collected"), [(10, True), (2000, False)])
def test_old_garbage_is_collected_unless_a_crowd_would_stall(monkeypatch, sockets, is_collected):
    async def scene():
        collector = asyncio.create_task(tuning.collect_old_garbage(lambda: sockets))
        await settle()
        garbage = weakref.ref(Cycle([object() for _ in range(60_000)]))
        await settle()
        collector.cancel()
        return garbage() is None

    monkeypatch.setattr(tuning, "_LOOK_EVERY_SECONDS", 0)
    gc.disable()
    try:
        assert asyncio.run(scene()) == is_collected
    finally:
        gc.enable()


async def page(scope, receive, send):
    scope["remains"].add(request := Cycle())
    request.ballast = [[] for _ in range(int(scope["young_collections"] * YOUNG_AFTER))]
    if "end" in scope:
        await scope["end"]


async def grown_old(application, young_collections):
    """How many of 40 requests leave something that only a full collection would free."""
    scope = {"remains": weakref.WeakSet(), "young_collections": young_collections}
    for _ in range(40):
        await application(scope, None, None)
    gc.collect(1)
    return len(scope["remains"])


async def held_open(application):
    scope = {"remains": set(), "young_collections": 0, "end": asyncio.Future()}
    request = asyncio.create_task(application(scope, None, None))
    await settle()
    return request, scope["end"]


def collections_of(generation):
    return gc.get_stats()[generation]["collections"]


@pytest.mark.parametrize("size", [2, 6])
def test_the_remains_of_requests_need_no_full_collection(thresholds, size):
    full = collections_of(2)
    assert asyncio.run(grown_old(page, size)) > 10
    assert asyncio.run(grown_old(tuning.CollectingBetweenRequests(page), size)) == 0
    assert collections_of(2) == full


def test_small_requests_do_not_each_pay_for_a_collection(thresholds):
    before = collections_of(1)
    asyncio.run(grown_old(tuning.CollectingBetweenRequests(page), 0.1))
    assert collections_of(1) - before < 20


@pytest.mark.parametrize(("long_seconds", "any_old"), [(3600, True), (0, False)])
def test_a_long_download_does_not_count_as_under_way(
    thresholds, monkeypatch, long_seconds, any_old
):
    async def scene():
        application = tuning.CollectingBetweenRequests(page)
        _download = await held_open(application)
        return await grown_old(application, 2)

    monkeypatch.setattr(tuning, "_LONG_REQUEST_SECONDS", long_seconds)
    assert bool(asyncio.run(scene())) == any_old


def test_collections_are_put_off_only_until_the_last_request_has_ended(thresholds):
    async def scene():
        application = tuning.CollectingBetweenRequests(page)
        first, end = await held_open(application)
        second, _end = await held_open(application)
        end.set_result(None)
        await first
        assert gc.get_threshold() > thresholds
        second.cancel()
        await settle()
        assert gc.get_threshold() == thresholds

    asyncio.run(scene())
