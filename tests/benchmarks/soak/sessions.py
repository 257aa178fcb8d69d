"""One person's place in one game, as session.js keeps it."""

import asyncio
import time

from tests.benchmarks.soak.ledger import Command, Said
from tests.benchmarks.soak.links import Link
from tests.benchmarks.soak.people import PATIENCE_SECONDS

RESEND_AFTER_SECONDS = 1


class Session(Link):
    def __init__(self, town, person, game):
        super().__init__(town, person, f"/ws/games/{game}/?connections=1&lag=1&chat=1")
        self.game = game
        self.view = {"seq": -1, "status": "waiting"}
        self._has_news = asyncio.Event()
        # By id, each with a queue for what the server says about it.
        self._unanswered = {}

    @property
    def is_over(self):
        return self.view["status"] in ("finished", "abandoned")

    @property
    def seat(self):
        seats = (each for each in self.view["players"] if each["user_id"] == self.person.id)
        return next((each["seat"] for each in seats), None)

    async def reach(self, seq):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.view["seq"] < seq:
                self._has_news.clear()
                await self._has_news.wait()

    async def send(self, body, *, then_drop=False):
        """Sends a command until it is answered, and enters it in the ledger."""
        sent_at = time.monotonic()
        return self._note(body, await self.ask(body, then_drop=then_drop), sent_at)

    async def post(self, body):
        """The same, over REST."""
        sent_at, path = time.monotonic(), f"games/{self.game}/commands/"
        return self._note(body, await self.town.api(self.person, "POST", path, body), sent_at)

    async def ask(self, body, *, then_drop=False):
        self._unanswered[body["id"]] = body, (replies := asyncio.Queue())
        await self.write(body)
        if then_drop:
            self.drop()
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (reply := await replies.get())["type"] == "error":
                await asyncio.sleep(RESEND_AFTER_SECONDS)
                await self._resend(body)
        del self._unanswered[body["id"]]
        return reply

    async def say(self, body):
        self.ledger.games[self.game].chat.append(said := Said(self.person, body))
        path = f"/api/v1/games/{self.game}/chat/"
        if response := await self.town.try_once(self.person, "POST", path, body):
            said.id = response.json()["id"]
            self.ledger.counts["chat messages answered"] += 1

    def ping(self):
        return {"type": "ping", "seq": max(0, self.view["seq"])}

    async def opened(self):
        for body, _ in list(self._unanswered.values()):
            await self._resend(body)

    def hear(self, message):
        if message["type"] == "update":
            if message["game"]["seq"] > self.view["seq"]:
                self.view = message["game"]
                self._has_news.set()
        elif message["type"] == "result" or message.get("code") == "unavailable":
            if message["type"] == "error":
                self.ledger.note_trouble("commands that could not be saved")
            if waiting := self._unanswered.get(message["id"]):
                waiting[1].put_nowait(message)
        elif message["type"] == "chat":
            self.ledger.counts["chat messages heard"] += 1
        else:
            super().hear(message)

    async def _resend(self, body):
        self.ledger.counts["commands sent again"] += 1
        await self.write(body)

    def _note(self, body, answer, sent_at):
        self.ledger.note_answer(self.game, command := Command(self.person, body, answer), sent_at)
        return command
