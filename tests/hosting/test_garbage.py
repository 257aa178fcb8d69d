"""When the server looks for garbage. A full collection stalls every game."""

import asyncio
import gc
import sys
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


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Its collector may have two generations.")
def test_the_remains_of_requests_need_no_full_collection(thresholds):
    async def page(remains, receive, send):
        remains.add(request := Cycle())
        request.ballast = [[] for _ in range(2 * YOUNG_AFTER)]

    async def left_over(application):
        remains = weakref.WeakSet()
        for _ in range(40):
            await application(remains, None, None)
        gc.collect(1)
        return len(remains)

    assert asyncio.run(left_over(page)) > 10
    assert asyncio.run(left_over(tuning.CollectingBetweenRequests(page))) == 0


def test_collections_are_put_off_only_until_the_last_request_has_ended(thresholds):
    async def page(end, receive, send):
        await end

    async def scene():
        application = tuning.CollectingBetweenRequests(page)
        ends = asyncio.Future(), asyncio.Future()
        requests = asyncio.gather(
            *(application(end, None, None) for end in ends), return_exceptions=True
        )
        await settle()
        ends[0].set_result(None)
        await settle()
        assert gc.get_threshold() > thresholds
        ends[1].set_exception(OSError())
        await requests
        assert gc.get_threshold() == thresholds

    asyncio.run(scene())
