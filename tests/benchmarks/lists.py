"""The lobby, chat, a friends' board, a class's progress and a season, usual and ten times that."""

import statistics
import time
from functools import partial

import httpx
from websockets.sync.client import connect

from tests.benchmarks import targets
from tests.benchmarks.sites import fill, site

# By their functions in tests/support/lists.py: each list's name, its usual rows, and what they are.
LISTS = {
    "game_chat": ("a game's chat", 20, "messages"),
    "event_chat": ("an event's chat", 100, "messages"),
    "club_chat": ("a club's chat", 100, "messages"),
    "friends": ("a friends' board", 20, "friends"),
    "progress": ("a class's progress", 20, "pupils"),
    "season": ("a season", 10, "events"),
    # Last, since a table that nobody comes to soon leaves it.
    "lobby": ("the lobby", 40, "tables"),
}
TIMES = 10
REQUESTS = 30


def over_http(browser, path):
    return browser.get(path).raise_for_status().text


def over_a_socket(server, token, path):
    address = f"ws://127.0.0.1:{server.port}{path}"
    headers = {"Authorization": f"Bearer {token}"}
    with connect(address, additional_headers=headers, proxy=None) as socket:
        while "chat_history" not in (message := socket.recv(timeout=30)):
            pass
    return message


def median_ms(read, mark):
    times = []
    for _ in range(REQUESTS):
        start = time.perf_counter()
        text = read()
        times.append((time.perf_counter() - start) * 1000)
        assert mark in text, read
    return statistics.median(times)


def figures_at(server, times):
    """By list and way of reading it: the median time in ms, and the number of queries."""
    sizes = {name: times * rows for name, (_, rows, _) in LISTS.items()}
    figures = {}
    for name, laid in reversed(fill(server, "list_filling.lay", sizes).items()):
        with httpx.Client(base_url=server.url, cookies=laid["cookies"], trust_env=False) as browser:
            for way, (path, mark, queries) in laid["addresses"].items():
                if path.startswith("/ws/"):
                    read = partial(over_a_socket, server, laid["token"], path)
                else:
                    read = partial(over_http, browser, path)
                figures[name, way] = median_ms(read, mark), queries
    return figures


def report(mode, options):
    with site(mode) as server:
        usual, large = (figures_at(server, times) for times in (1, TIMES))
    for name, (title, rows, unit) in LISTS.items():
        print(f"{title}, with {rows} and then {rows * TIMES} {unit}")
        for (of, way), (ms, queries) in usual.items():
            if of == name:
                print(
                    "  {:<24} p50 {:5.1f} ms, {:2} queries; then {:5.1f} ms, {:2} queries".format(
                        way, ms, queries, *large[of, way]
                    )
                )
    added = max(large[each][1] - usual[each][1] for each in usual)
    targets.record(
        "queries that a list adds at ten times its size", mode, str(added), "0", met=added <= 0
    )
    growth = max(large[each][0] / usual[each][0] for each in usual)
    targets.record(
        "a list's time at ten times its size, the worst",
        mode,
        f"{growth:.1f} ×",
        f"{TIMES} ×",
        met=growth <= TIMES,
    )
