"""Entrants who do what a browser does with the pages of an event and of its games.

It follows event.js, me.js, toasts.js, socket.js, room.js, summary.js and following.js. Left out are
static files, the service worker and its list, chat, and giving up on a socket that is silent. Each
request has its own connection, and everybody reads English in a tab that is in front.
"""

import asyncio
import random
import re
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from uuid import uuid4

from msgspec import json
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from games.rules.matching import find_sets
from tests.benchmarks.players import CLASSIC
from tests.support.cards import face_up

PING_SECONDS, BACKGROUND_PACE = 5, 5
FIRST_PAUSES = (0, 0, 0.4, 0.4, 0.4, 0.4)
RECONNECT_SECONDS = 0.2
BACK_AFTER_SECONDS = 6
ON_THE_WAY_SECONDS = 15
SECONDS_FOR_A_VIEWER = 0.02
# As two very good players, so that a game takes from 60 to 130 s.
SECONDS_FOR_A_SET = (2.5, 5.5)


@dataclass
class Visit:
    """One player at one game. The times are the wall clock's."""

    game: str
    seated: float = 0
    dealt: float = 0
    ended: float = 0
    was_in_time: bool = False

    def note(self, view):
        if not self.seated:
            self.seated, self.was_in_time = time.time(), view["status"] == "waiting"
        if view["started_at"]:
            self.dealt = self.dealt or time.time()


@dataclass
class Tally:
    """What all entrants have seen."""

    # Of the event's page: when it was asked for, and the seconds that it took.
    pages: list = field(default_factory=list)
    # By game: when an overview first showed its result, for each viewer who saw that happen.
    shown: list = field(default_factory=list)
    received: int = 0
    breaks: int = 0


class Entrant:
    def __init__(self, url, event, session, tally, *, presses_back):
        self.url, self.event, self.tally = url, event, tally
        self.presses_back = presses_back
        self.cookie = f"sessionid={session}"
        self.visits = []
        self.has_moved_on = asyncio.Event()
        self.taken_to = None

    async def take_part(self, ready):
        """Until it is cancelled. `ready` is set once the event's page is open."""
        self.ready, path = ready, self.event_path
        page = await self.get(path)
        while True:
            self.next = asyncio.get_running_loop().create_future()
            look = self.at_the_overview if path == self.event_path else self.at_a_table
            # A page lives on until the next has come.
            async with asyncio.TaskGroup() as self.tasks:
                self.running = []
                self.start(self.reconnecting(look, page))
                self.start(self.reconnecting(self.hear_notices, path))
                path, page = await self.navigate()
                for task in self.running:
                    task.cancel()

    async def navigate(self):
        """A later address takes the place of one whose page has not come yet."""
        while True:
            path = await self.next
            self.next = asyncio.get_running_loop().create_future()
            loading = self.tasks.create_task(self.get(path))
            await asyncio.wait([loading, self.next], return_when=asyncio.FIRST_COMPLETED)
            if not self.next.done():
                return path, loading.result()
            loading.cancel()

    @property
    def event_path(self):
        return f"/tournaments/{self.event}/"

    def start(self, work, after=0):
        async def later():
            try:
                await asyncio.sleep(after)
            except asyncio.CancelledError:
                work.close()
                raise
            await work

        self.running.append(self.tasks.create_task(later()))

    async def reconnecting(self, listen, argument):
        """An overloaded server drops sockets, and a page opens them again."""
        while True:
            with suppress(ConnectionClosed, TimeoutError):
                await listen(argument)
            self.tally.breaks += 1
            await asyncio.sleep(RECONNECT_SECONDS)

    async def go(self, path):
        if self.next.done():
            self.next = asyncio.get_running_loop().create_future()
        self.next.set_result(path)

    async def go_to_table(self, game):
        if game and game != self.taken_to:
            self.taken_to = game
            await self.go(f"/games/{game}/")

    async def go_back(self, from_game):
        """Unless they are already on the way to their next table."""
        if self.taken_to == from_game:
            await self.go(self.event_path)

    async def get(self, path):
        address, asked = urlsplit(self.url), time.time()
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        try:
            head = f"Host: {address.netloc}\r\nCookie: {self.cookie}\r\nConnection: close"
            writer.write(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
            answer = (await reader.read()).decode()
        finally:
            writer.close()
        assert answer.startswith("HTTP/1.1 200"), (path, answer[:200])
        if path == self.event_path:
            self.tally.pages.append((asked, time.time() - asked))
        return answer

    @asynccontextmanager
    async def socket(self, path, ping, pace=1):
        socket = await connect(
            f"{self.url.replace('http', 'ws')}{path}",
            origin=self.url,
            additional_headers={"Cookie": self.cookie},
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
        )

        async def keep_pinging():
            while True:
                await asyncio.sleep(PING_SECONDS * pace)
                await send(socket, ping())

        self.start(keep_pinging())
        try:
            yield socket
        finally:
            socket.transport.close()

    async def hear_notices(self, here):
        unshown, toasts = set(), f"/accounts/notices/?next={here}"
        ping = {"type": "ping"}
        async with self.socket("/ws/me/?waiting=1", lambda: ping, BACKGROUND_PACE) as socket:
            await send(socket, ping)
            while news := await receive(socket):
                if not news["type"].startswith("notice") or news["id"] in unshown:
                    continue
                if f"/games/{news.get('game')}/" == here:
                    unshown.add(news["id"])
                elif news.get("tournament"):
                    turn = news.get("wait_ms", 0) / 1000
                    self.start(self.go_to_table(news["game"]), after=turn)
                    self.start(self.get(toasts), after=turn + ON_THE_WAY_SECONDS)
                else:
                    self.start(self.get(toasts))

    async def at_the_overview(self, page):
        seq, own, is_waiting, taken_before = 0, "", False, self.taken_to

        async def read(page):
            nonlocal seq, own, is_waiting
            seq, own, is_waiting = int(_data("version", page)), _data("own", page), False
            await self.go_to_table(_game_to_go_to(page))

        async def refresh():
            await read(await self.get(self.event_path))

        await read(page)
        playing = _games_being_played(page)
        path = f"/ws/tournaments/{self.event}/?chat=1&overview={_data('shared', page)}"
        async with self.socket(path, lambda: {"type": "ping", "seq": seq}) as socket:
            self.ready.set()
            while frame := await socket.recv(decode=False):
                self.tally.received += len(frame)
                if (news := json.decode(frame))["type"] != "overview":
                    continue
                if "pairings" in news.get("parts", ()):
                    before, playing = playing, _games_being_played(news["parts"]["pairings"])
                    self.tally.shown += [(game, time.time()) for game in before - playing]
                if news["seq"] <= seq:
                    continue
                if "wait_ms" in news:
                    self.start(self.go_to_table(news["game"]), after=news["wait_ms"] / 1000)
                is_leaving = news.get("game") not in (None, taken_before)
                if news.get("own", own) != own and not (is_leaving or is_waiting):
                    is_waiting = True
                    self.start(refresh(), random.random() * SECONDS_FOR_A_VIEWER * news["viewers"])

    async def at_a_table(self, page):
        start = json.decode(re.search(r'<script id="start"[^>]*>(.*?)</script>', page)[1])
        view, ids, pauses = start["game"], iter(lambda: uuid4().hex, None), iter(FIRST_PAUSES)
        seat = next(each["seat"] for each in view["players"] if each["user_id"] == start["user_id"])
        pace = random.Random(view["id"]).uniform(*SECONDS_FOR_A_SET)
        visit, claimed_at = self.visit_to(view["id"]), None

        def ping():
            return {"type": "ping", "seq": view["seq"]}

        async def claim():
            cards = next(find_sets(CLASSIC, face_up(view["table"])))
            await send(socket, {"id": next(ids), "type": "claim", "cards": cards})

        path = f"/ws/games/{view['id']}/?connections=1&lag=1&chat=1"
        async with self.socket(path, ping) as socket:
            await send(socket, ping())
            if view["status"] == "waiting" and view["players"][seat]["away"]:
                await send(socket, {"id": next(ids), "type": "back"})
            while news := await receive(socket):
                await self.echo(socket, news, pauses, ping)
                if news["type"] != "update":
                    continue
                view = news["game"]
                self.has_moved_on.set()
                visit.note(view)
                if view["status"] == "playing":
                    # The first seat takes two sets of every three.
                    taken = sum(each["sets"] for each in view["players"])
                    if seat == (taken % 3 == 2) and claimed_at != taken:
                        claimed_at = taken
                        self.start(claim(), after=pace)
                elif view["ended_at"] and not visit.ended:
                    assert sum(each["sets"] for each in view["players"]) > 15, view
                    visit.ended = time.time()
                    self.start(self.read_the_summary(view["id"]))

    def visit_to(self, game):
        if not self.visits or self.visits[-1].game != game:
            self.visits.append(Visit(game))
        return self.visits[-1]

    async def echo(self, socket, news, pauses, ping):
        if news.get("probe"):
            await send(socket, {"type": "echo", "probe": news["probe"]})
            if (pause := next(pauses, None)) is not None:
                self.start(send(socket, ping()), after=pause)

    async def read_the_summary(self, game):
        summary = await self.get(f"/games/{game}/summary/")
        await self.go_to_table(_game_to_go_to(summary))
        if "data-stay" not in summary or self.presses_back:
            self.start(self.go_back(game), after=BACK_AFTER_SECONDS)


async def send(socket, message):
    with suppress(ConnectionClosed):
        await socket.send(json.encode(message), text=True)


async def receive(socket):
    return json.decode(await socket.recv(decode=False))


def _data(name, page):
    return re.search(rf'<div id="event"[^>]* data-{name}="(\w+)"', page)[1]


def _game_to_go_to(page):
    found = re.search(r'href="/games/(\w+)/" data-go', page)
    return found and found[1]


def _games_being_played(html):
    return set(re.findall(r'href="/games/(\w+)/">\s*<span class="screen-only">', html))
