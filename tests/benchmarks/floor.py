"""The floor: a bare ASGI broadcast on the same uvicorn, with no Django, database or rules."""

import gc
import sys
from collections import Counter, defaultdict

import uvicorn
from msgspec import json

SOCKETS, SEQS = defaultdict(list), Counter()
# About the size of a real view, and with a set for the players to find.
_TABLE = "0000 0001 0010 0011 0100 0101 0110 0111 1000 1001 0222 1111".split()
_VIEW = {"status": "playing", "table": _TABLE, "padding": "x" * 1900}


def update(seq):
    text = json.encode({"type": "update", "game": {"seq": seq, **_VIEW}}).decode()
    return {"type": "websocket.send", "text": text}


async def application(scope, receive, send):
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    table = scope["path"]
    await receive()
    await send({"type": "websocket.accept"})
    await send(update(SEQS[table]))
    SOCKETS[table].append(send)
    while (frame := await receive())["type"] == "websocket.receive":
        SEQS[table] += 1
        command = json.decode(frame["text"])
        result = {"type": "result", "id": command["id"], "outcome": "ok", "seq": SEQS[table]}
        await send({"type": "websocket.send", "text": json.encode(result).decode()})
        message = update(SEQS[table])
        for each in SOCKETS[table]:
            await each(message)


if __name__ == "__main__":
    # As the real server does.
    gc.set_threshold(50_000, 4, 1)
    quiet = {"lifespan": "off", "log_level": "warning", "ws_per_message_deflate": False}
    uvicorn.run(application, port=int(sys.argv[1]), **quiet)
