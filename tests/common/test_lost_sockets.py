"""A socket whose client has gone."""

import asyncio

from config.realtime.consumers import JsonConsumer

PING = {"type": "websocket.receive", "text": '{"type": "ping"}'}


def test_other_work_goes_on_between_the_frames_that_it_left():
    frames = [PING, PING, PING, {"type": "websocket.disconnect", "code": 1006}]
    unread_at_turns = set()

    async def receive():
        return frames.pop(0)

    async def send(message):
        raise ConnectionResetError

    async def scene():
        socket = asyncio.create_task(JsonConsumer()({"type": "websocket"}, receive, send))
        while not socket.done():
            unread_at_turns.add(len(frames))
            await asyncio.sleep(0)
        await socket

    asyncio.run(scene())
    assert not frames
    assert unread_at_turns >= {1, 2, 3}
