"""Pupils who log in at the same moment, in a process of their own, so that they delay no stopwatch.

It reads one line of JSON and prints "ready". After each further line, every pupil does what a new
tablet does with a card, and it prints the seconds until the last of them was online.
"""

import asyncio
import json
import sys
import time

import httpx
import uvloop
from websockets.asyncio.client import connect


async def arrive(tablet, url, card):
    tablet.cookies.clear()
    await tablet.get("/card/")
    form = {"key": card["key"], "csrfmiddlewaretoken": tablet.cookies["csrftoken"]}
    home = await tablet.post("/card/", data=form)
    assert card["username"] in home.text
    return await connect(
        f"{url.replace('http', 'ws')}/ws/me/",
        origin=url,
        additional_headers={"Cookie": f"sessionid={tablet.cookies['sessionid']}"},
        open_timeout=60,
        proxy=None,
    )


async def main():
    plan = json.loads(sys.stdin.readline())
    url, cards = plan["url"], plan["cards"]
    options = {"follow_redirects": True, "trust_env": False, "timeout": 60}
    tablets = [httpx.AsyncClient(base_url=url, **options) for _ in cards]
    print("ready", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        start, pairs = time.perf_counter(), zip(tablets, cards, strict=True)
        sockets = await asyncio.gather(*(arrive(tablet, url, card) for tablet, card in pairs))
        print(time.perf_counter() - start, flush=True)
        await asyncio.gather(*(socket.close() for socket in sockets))


if __name__ == "__main__":
    uvloop.run(main())
