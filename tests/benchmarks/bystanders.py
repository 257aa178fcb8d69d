"""People with a page open, in a process of their own, so that they delay no player's stopwatch.

It reads one line of JSON, opens those sockets, prints "ready", and holds them until its input ends.
Then it prints how many parts of pages it was sent.
"""

import asyncio
import json
import random
import sys

import uvloop
from websockets.asyncio.client import connect

# As the pages do.
PING_SECONDS = {"me": 25, "lobby": 5}
AT_ONCE = 50


async def main():
    plan, parts = json.loads(sys.stdin.readline()), 0

    async def listen(socket):
        nonlocal parts
        while True:
            message = await socket.recv(decode=False)
            parts += message.startswith(b'{"type":"part"')

    async def ping(socket, seconds):
        await asyncio.sleep(random.uniform(0, seconds))
        while True:
            await socket.send('{"type": "ping"}')
            await asyncio.sleep(seconds)

    async def arrive(path, token):
        socket = await connect(
            f"{plan['url']}/ws/{path}",
            additional_headers={"Authorization": f"Bearer {token}"},
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
        )
        seconds = PING_SECONDS[path.partition("/")[0]]
        return [tasks.create_task(listen(socket)), tasks.create_task(ping(socket, seconds))]

    # A socket that the server drops ends the group, and so fails the benchmark.
    async with asyncio.TaskGroup() as tasks:
        running = []
        for first in range(0, len(plan["sockets"]), AT_ONCE):
            batch = plan["sockets"][first : first + AT_ONCE]
            running += await asyncio.gather(*(arrive(*each) for each in batch))
        print("ready", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        for listening, pinging in running:
            listening.cancel()
            pinging.cancel()
    print(parts)


if __name__ == "__main__":
    uvloop.run(main())
