"""Accepts challenges and plays them: python bot.py http://127.0.0.1:8000 TOKEN [SECONDS_A_SET]"""

import asyncio
import json
import random
import sys
from contextlib import suppress
from itertools import combinations
from time import monotonic
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets import ConnectionClosed, connect

site, token, seconds, *_ = [*sys.argv[1:], 10] if sys.argv[2:] else sys.exit(__doc__)
site, auth, games = site.rstrip("/"), {"Authorization": f"Bearer {token}"}, {}
PLAIN = {"play": "race", "match": "standard", "set_size": 3, "purity": "any", "face_down": False}
PLAIN |= {"extra_cards": "auto", "chain": 0, "call_seconds": 0}
PATIENCE_SECONDS = 120


def ask(method: str, path: str) -> dict:
    try:
        return json.load(urlopen(Request(f"{site}/api/v1/{path}", None, auth, method=method)))
    except HTTPError as refusal:
        return json.load(refusal)


def can_play(rules: dict) -> bool:
    return all(rules.get(key, False) == value for key, value in PLAIN.items())


def find_set(table: list) -> tuple:
    groups = combinations(filter(None, random.sample(table, len(table))), 3)
    return next(g for g in groups if all(len(set(x)) != 2 for x in zip(*g, strict=True)))


def sit_down(game: str | None) -> None:
    if game and game not in games:
        games[game] = asyncio.create_task(play(game))


async def play(game: str) -> None:
    async for socket in connect(f"ws{site[4:]}/ws/games/{game}/", additional_headers=auth):
        with suppress(ConnectionClosed):  # The loop then connects again.
            view, table = json.loads(await socket.recv())["game"], None
            while can_play(view["rules"]) and not view["next_game"]:
                is_on = view["status"] == "playing"
                if view["table"] != table or not is_on:
                    wait = float(seconds) * random.uniform(0.5, 1.5) if is_on else PATIENCE_SECONDS
                    table, due = view["table"], monotonic() + wait
                try:
                    text = await asyncio.wait_for(socket.recv(), due - monotonic())
                    view = json.loads(text).get("game", view)
                except TimeoutError:
                    if not is_on:
                        break
                    claim = {"id": str(due), "type": "claim", "cards": find_set(table)}
                    await socket.send(json.dumps(claim))
                    table = None
            if view["next_game"]:
                sit_down(ask("POST", f"games/{game}/again/").get("id"))
            await socket.send(json.dumps({"id": "bye", "type": "leave"}))
            return


async def main() -> None:
    for view in ask("GET", "lobby/")["own_games"]:
        sit_down(view["id"])
    async for socket in connect(f"ws{site[4:]}/ws/me/", additional_headers=auth):
        with suppress(ConnectionClosed):
            async for text in socket:
                sit_down((notice := json.loads(text)).get("game"))
                if notice.get("kind") == "challenge":
                    path = f"challenges/{notice['challenge']}"
                    rules = ask("GET", f"rulesets/{notice['ruleset']}/").get("rules", {})
                    if not (can_play(rules) and "game" in ask("POST", f"{path}/accept/")):
                        ask("POST", f"{path}/decline/")


if not (me := ask("GET", "me/")).get("automated"):
    sys.exit(me.get("detail", "Declare this account automated first: POST me/automate/"))
asyncio.run(main())
