"""Plays a game of one to its end: python play.py http://127.0.0.1:8000"""

import json
import sys
from itertools import combinations, count
from urllib.request import Request, urlopen

from websockets.sync.client import connect

site = sys.argv[1]


def post(path: str, body: dict, headers: dict) -> dict:
    headers = {"Content-Type": "application/json", **headers}
    with urlopen(Request(f"{site}/api/v1/{path}", json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def is_set(cards: tuple) -> bool:
    return all(len(set(digits)) != 2 for digits in zip(*cards, strict=True))


auth = {"Authorization": f"Bearer {post('guests/', {}, {})['token']}"}
game = post("games/", {"ruleset": "classic"}, auth)["id"]
ids = map(str, count())

with connect(f"ws{site[4:]}/ws/games/{game}/", additional_headers=auth) as socket:
    for text in socket:
        if (view := json.loads(text).get("game")) is None:
            continue
        if view["status"] == "waiting":
            command = {"type": "start"}
        elif view["status"] == "playing":
            groups = combinations(filter(None, view["table"]), 3)
            command = {"type": "claim", "cards": next(filter(is_set, groups))}
        else:
            break
        socket.send(json.dumps({"id": next(ids), **command}))

player = view["players"][0]
print(f"{player['name']} found {player['score']} sets: {site}/games/{game}/replay/")
