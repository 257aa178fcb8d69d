"""The channel layer within one process."""

import asyncio

import pytest
from django.utils import translation

from config.realtime.layer import LocalChannelLayer


@pytest.mark.parametrize(("is_bounded", "kept"), [(True, 100), (False, 150)])
def test_a_channel_keeps_its_oldest_messages_in_order(is_bounded, kept):
    async def read_late():
        layer = LocalChannelLayer()
        channel = await layer.new_channel(is_bounded=is_bounded)
        for number in range(150):
            await layer.send(channel, {"number": number})
        numbers = [(await layer.receive(channel))["number"] for _ in range(kept)]
        await layer.send(channel, {"number": "new"})
        return numbers, await layer.receive(channel)

    assert asyncio.run(read_late()) == (list(range(kept)), {"number": "new"})


def test_a_message_waits_for_the_next_reader_if_one_has_given_up():
    async def read_again():
        layer = LocalChannelLayer()
        channel = await layer.new_channel()
        reader = asyncio.create_task(layer.receive(channel))
        await asyncio.sleep(0)
        reader.cancel()
        await layer.send(channel, {"number": 1})
        await asyncio.wait([reader])
        return await layer.receive(channel)

    assert asyncio.run(read_again()) == {"number": 1}


def test_a_handler_gets_messages_in_order_and_in_its_own_language_until_it_is_closed():
    async def handled():
        layer, heard, both = LocalChannelLayer(), [], asyncio.Event()

        async def handler(message):
            await asyncio.sleep(0)
            heard.append((message["number"], translation.get_language()))
            if len(heard) == 2:
                both.set()

        with translation.override("de"):
            channel = await layer.new_channel(handler=handler)
        with translation.override("fr"):
            for number in (1, 2):
                await layer.send(channel, {"number": number})
            await both.wait()
            await layer.send(channel, {"number": 3})
        layer.close_channel(channel)
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        return heard

    assert asyncio.run(handled()) == [(1, "de"), (2, "de")]
