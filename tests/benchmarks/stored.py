"""A site with many games stored: its pages, its disk, its export, and play beside heavy work."""

import asyncio
import socket
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import httpx

from tests.benchmarks.players import at_a_steady_rate, run, seat
from tests.benchmarks.sites import fill, lay_tables, memory, site
from tests.support.clients import PASSWORD, FormClient

SIZES = (10_000, 100_000)
REQUESTS = 200
PAGES = {
    "home": "/",
    "lobby": "/lobby/",
    "profile": "/users/regular/",
    "history": "/users/regular/games/",
    "rankings": "/rankings/",
    "daily": "/daily/",
    "daily ranking": "/daily/puzzle/{today}/",
    "games API": "/api/v1/games/",
}
BESIDE_SECONDS = 10
# There is no TLS here, and loading its certificates would cost a client more than a login does.
_LIGHT = {"verify": False, "trust_env": False, "timeout": 60}


def log_in(url):
    with FormClient(base_url=url, **_LIGHT) as browser:
        answer = browser.submit("/accounts/login/", login="regular", password=PASSWORD)
        assert answer.status_code == 302
        return dict(browser.cookies)


def page_times(server):
    """The p95 of each, in ms, for a player who is in one game of every hundred."""
    with httpx.Client(base_url=server.url, cookies=log_in(server.url), trust_env=False) as browser:
        times = {name: [] for name in PAGES}
        for _ in range(REQUESTS):
            for name, path in PAGES.items():
                page = browser.get(path.format(today=time.strftime("%F", time.gmtime())))
                times[name].append(page.raise_for_status().elapsed.total_seconds() * 1000)
    return {name: statistics.quantiles(each, n=20)[-1] for name, each in times.items()}


def export(server):
    records, peak, start = 0, 0, time.perf_counter()
    workers = server.workers
    with server.http.stream("GET", "/api/v1/games/export/") as answer:
        for chunk in answer.iter_raw(1 << 20):
            records += chunk.count(b"\n")
            peak = max(peak, sum(worker.memory_info().rss for worker in workers))
    return records, records / (time.perf_counter() - start), peak


def keep_busy(url, path, clients):
    """Each client asks again as soon as it is answered. Without a `path`, it logs in."""
    until = time.monotonic() + BESIDE_SECONDS

    def ask(_):
        with httpx.Client(base_url=url, **_LIGHT) as client:
            while time.monotonic() < until:
                if path is None:
                    log_in(url)
                    continue
                with client.stream("GET", path) as answer:
                    for _ in answer.raise_for_status().iter_raw(1 << 20):
                        if time.monotonic() > until:
                            break

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(ask, range(clients)))


async def beside_heavy_work(server, tables, game):
    def say(what, figures):
        print(
            "play beside {:<34} p50 {:5.1f} ms   p99 {:4.0f} ms".format(what, *figures), flush=True
        )

    await seat(tables)
    say("nothing", await at_a_steady_rate(tables, BESIDE_SECONDS))
    work = {
        "an export": ("/api/v1/games/export/", 1),
        "8 clients on the slowest page": (f"/games/{game}/replay/", 8),
        "30 clients that log in": (None, 30),
    }
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        await asyncio.wrap_future(pool.submit(log_in, server.url))
        for what, arguments in work.items():
            busy = asyncio.wrap_future(pool.submit(keep_busy, server.url, *arguments))
            say(what, await at_a_steady_rate(tables, BESIDE_SECONDS))
            await busy
    stuck = [await stop_reading(server, table) for table in tables[:50]]
    say("50 sockets that have stopped reading", await at_a_steady_rate(tables, BESIDE_SECONDS))
    for each in stuck:
        each.transport.abort()
    await asyncio.gather(*(table.leave() for table in tables))


async def stop_reading(server, table):
    """A spectator who has asked for more updates than the way to them can hold."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", server.port))
    spectator = await table.open_socket(None, sock=narrow, max_queue=1)
    for _ in range(300):
        await spectator.send('{"type": "ping", "seq": -1}')
    await asyncio.sleep(0.1)
    return spectator


def report(mode, options):
    with site(mode) as server:
        server.stop()
        played = fill(server, "filling.play")
        print(f"{played['bytes_a_game'] / 1000:.1f} kB on disk for a rated classic game of four")
        times = []
        for size in SIZES:
            fill(server, "filling.multiply", size)
            server.start()
            times.append(page_times(server))
            idle = memory(server)
            records, rate, peak = export(server)
            print(
                f"export of {records} games: {rate:.0f} a second, "
                f"peak memory {peak / 1e6:.0f} MB from {idle / 1e6:.0f} MB",
                flush=True,
            )
            server.stop()
        for name in PAGES:
            small, large = (each[name] for each in times)
            print(f"{name:<14} p95 {small:5.1f} ms, then {large:5.1f} ms: {large / small:.2f} ×")
        server.start()
        run(beside_heavy_work(server, lay_tables(server, 500, games_each=2), played["game"]))
