"""Accepts challenges and plays them: python bot.py http://127.0.0.1:8000 TOKEN [SECONDS_A_SET]"""

import json
import random
import sys
import time
from itertools import combinations
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

site, token, seconds, *_ = *sys.argv[1:], 10
auth = {"Authorization": f"Bearer {token}"}
PLAIN = {"play": "race", "match": "standard", "set_size": 3, "purity": "any", "face_down": False}
PLAIN |= {"extra_cards": "auto", "chain": 0, "call_seconds": 0}


def ask(method: str, path: str) -> dict:
    try:
        return json.load(urlopen(Request(f"{site}/api/v1/{path}", None, auth, method=method)))
    except HTTPError as refusal:
        return json.load(refusal)


def play(game: str) -> None:
    view, due = {"status": "waiting", "table": []}, None
    with connect(f"ws{site[4:]}/ws/games/{game}/", additional_headers=auth) as socket:
        while view["status"] in ("waiting", "playing"):
            try:
                table = view["table"]
                view = json.loads(socket.recv(due and due - time.monotonic())).get("game", view)
            except TimeoutError:
                groups = combinations(filter(None, table), 3)
                sets = [g for g in groups if all(len(set(x)) != 2 for x in zip(*g, strict=True))]
                claim = {"id": str(due), "type": "claim", "cards": random.choice(sets)}
                socket.send(json.dumps(claim))
                table = None
            if view["table"] != table:
                due = time.monotonic() + float(seconds) * random.uniform(0.5, 1.5)


if not (me := ask("GET", "me/")).get("automated"):
    sys.exit(me.get("detail", "Declare this account automated first: POST me/automate/"))
with connect(f"ws{site[4:]}/ws/me/", additional_headers=auth) as notices:
    for notice in map(json.loads, notices):
        if notice.get("kind") == "game":
            Thread(target=play, args=[notice["game"]], daemon=True).start()
        elif notice.get("kind") == "challenge":
            rules = ask("GET", f"rulesets/{notice['ruleset']}/").get("rules", {})
            can_play = all(rules.get(key, False) == value for key, value in PLAIN.items())
            if not (
                can_play and "game" in ask("POST", f"challenges/{notice['challenge']}/accept/")
            ):
                ask("POST", f"challenges/{notice['challenge']}/decline/")
