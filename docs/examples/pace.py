"""Prints a player's time per set: python pace.py http://127.0.0.1:8000 NAME [TOKEN]"""

import json
import sys
from collections import defaultdict
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

site, name, *token = sys.argv[1:]
headers = {"Authorization": f"Bearer {token[0]}"} if token else {}
times = defaultdict(list)

try:
    with urlopen(Request(f"{site}/api/v1/users/{quote(name)}/", headers=headers)) as answer:
        user_id = json.load(answer)["id"]
except HTTPError as error:
    sys.exit(f"{name}: {json.load(error)['detail']}")

address = f"{site}/api/v1/games/export/?{urlencode({'player': name})}"
with urlopen(Request(address, headers=headers)) as lines:
    for record in map(json.loads, lines):
        [seat] = [each["seat"] for each in record["players"] if each["user_id"] == user_id]
        since = 0
        for move in record["moves"]:
            if (move["type"], move["outcome"]) == ("claim", "ok"):
                if move["seat"] == seat:
                    times[record["ruleset"]].append(move["at_ms"] - since)
                since = move["at_ms"]

for ruleset, own in times.items():
    print(f"{ruleset}: {sum(own) / len(own) / 1000:.1f} s a set, over {len(own)} sets")
