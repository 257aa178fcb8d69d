"""A table at which one party after another plays a game and its rematches."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from tests.benchmarks.soak.choices import KINDS, a_move, a_remark
from tests.benchmarks.soak.ledger import standings
from tests.benchmarks.soak.sessions import Session
from tests.support.clients import command

MOVES_A_SECOND = 2
# Then they resign. Nobody here remembers a card, so a memory game would go on for hours.
MOST_MOVES = 50


def sometimes(share):
    return random.random() < share


async def keep_playing(town, number, closing):
    while not closing.is_set():
        kind = random.choice(KINDS)
        with town.party(kind.accounts + 1) as (watcher, *people):
            if kind.has_guest:
                people.append(await town.guest(number))
            wish = {"ruleset": kind.ruleset, "rated": kind.rated}
            game = (await town.api(people[0], "POST", "games/", wish))["id"]
            while True:
                await Sitting(town, number, game).play(people, [watcher, None], kind.bots)
                if closing.is_set() or sometimes(0.6):
                    break
                game = await rematch(town, game, people)


async def rematch(town, game, people):
    rooms = {(await town.api(each, "POST", f"games/{game}/again/"))["id"] for each in people}
    town.ledger.counts["rematches"] += 1
    [room] = rooms
    return room


class Sitting:
    """One game, from its room to its result."""

    def __init__(self, town, table, game):
        self.town, self.ledger, self.table, self.game = town, town.ledger, table, game
        self.players, self.watchers = [], []

    @property
    def newest(self):
        return max(self.players, key=lambda each: each.view["seq"])

    async def play(self, people, watchers, bots):
        async with AsyncExitStack() as stack:
            for person in people:
                self.players.append(await stack.enter_async_context(await self._open(person)))
            await self._start(bots)
            for person in watchers:
                if sometimes(0.5):
                    self.watchers.append(await stack.enter_async_context(await self._open(person)))
            await self._play_out()
            await self._look_at_the_result()

    async def _open(self, person):
        if person and person.in_browser:
            await self.town.load(person, f"/games/{self.game}/")
        return Session(self.town, person, self.game)

    async def _start(self, bots):
        for player in self.players:
            await player.reach(0)
            if player.seat is None:
                await player.reach((await player.send(command("join"))).answer["seq"])
        for _ in range(bots + len(self.players) - len(self.newest.view["players"])):
            await self._as_host(command("add_bot", level=random.randint(1, 4)))
        await self._as_host(command("start"))

    async def _as_host(self, body):
        view = self.newest.view
        [host] = [each for each in self.players if each.person.id == _id_at(view, view["host"])]
        answer = (await host.send(body)).answer
        # Somebody who plays again alone need not start.
        assert answer["outcome"] == "ok" or answer["code"] == "already_started", (body, answer)
        await host.reach(answer["seq"])

    async def _play_out(self):
        while self.newest.view["status"] == "waiting":
            await self.newest.reach(self.newest.view["seq"] + 1)
        for _ in range(MOST_MOVES):
            await asyncio.sleep(random.uniform(0, 2 / MOVES_A_SECOND))
            if self.newest.is_over:
                return
            await asyncio.gather(self._move(), self._distraction())
        for player in self.players:
            await player.send(command("resign"))

    async def _move(self):
        view = self.newest.view
        if view["rules"]["play"] == "memory":
            movers = [each for each in self.players if each.person.id == _id_at(view, view["turn"])]
        else:
            # Two may go for the same cards.
            movers = random.sample(self.players, min(len(self.players), 1 + sometimes(0.15)))
        move = a_move(view)
        await asyncio.gather(*(self._send(each, move | command(move["type"])) for each in movers))

    async def _send(self, player, body):
        if sometimes(0.05):
            sent = await player.post(body)
        else:
            sent = await player.send(body, then_drop=sometimes(0.03))
        if sent.changed_the_game:
            self.ledger.played_at[self.table].append(time.monotonic())
            if sometimes(0.03) and (again := await player.ask(body)) != sent.answer:
                self.ledger.faults.append(f"{self.game}: {sent.answer}, and then {again}")

    async def _distraction(self):
        somebody = random.choice(self.players + self.watchers)
        if sometimes(0.02):
            somebody.drop()
        elif somebody.person and sometimes(0.08):
            await somebody.say(a_remark(somebody.person))

    async def _look_at_the_result(self):
        while not self.newest.is_over:
            await self.newest.reach(self.newest.view["seq"] + 1)
        last = self.newest.view
        for session in self.players + self.watchers:
            await session.reach(last["seq"])
            self.ledger.games[self.game].endings.add(standings(session.view["players"]))
        self.ledger.counts["rated games" if last["rated"] else "unrated games"] += 1
        reader = random.choice(self.players).person
        if reader.in_browser:
            page = random.choice(["summary", "summary", "sitting", "replay", "review"])
            await self.town.load(reader, f"/games/{self.game}/{page}/")


def _id_at(view, seat):
    return view["players"][seat]["user_id"]
