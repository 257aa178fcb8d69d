"""The whole field of an event, in a process of its own, so that it delays no bystander's stopwatch.

It reads one line of JSON, plays that scene, and prints what happened as JSON.
"""

import asyncio
import json
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import asdict
from datetime import datetime

import httpx
import psutil

from tests.benchmarks.entrants import Entrant, Tally
from tests.benchmarks.players import run

AT_ONCE = 16
# A large event takes nobody back to its overview. So many go there by themselves.
BACK_ONE_IN = 4
ARENA_SECONDS = 125
WATCHED_SECONDS = 12
RESULTS_A_SECOND = 10


class Scene:
    def __init__(self, url, workers, event, token, sessions):
        self.tally, self.workers = Tally(), list(map(psutil.Process, workers))
        self.entrants = [
            Entrant(url, event, session, self.tally, presses_back=number % BACK_ONE_IN == 0)
            for number, session in enumerate(sessions)
        ]
        self.desk = httpx.AsyncClient(
            base_url=f"{url}/api/v1/tournaments/{event}/",
            headers={"Authorization": f"Bearer {token}"},
            trust_env=False,
            timeout=60,
        )

    @asynccontextmanager
    async def everybody_there(self):
        async with asyncio.TaskGroup() as tasks:
            running = []
            for first in range(0, len(self.entrants), AT_ONCE):
                some = {each: asyncio.Event() for each in self.entrants[first : first + AT_ONCE]}
                running += [tasks.create_task(each.take_part(some[each])) for each in some]
                await asyncio.gather(*(ready.wait() for ready in some.values()))
            yield
            for task in running:
                task.cancel()

    async def start(self):
        answer = await self.desk.post("rounds/", json={})
        assert answer.status_code == 201, answer.text
        return answer.json()

    async def until_all(self, game, moment):
        for each in self.entrants:
            while not (each.visits[game:] and getattr(each.visits[game], moment)):
                each.has_moved_on.clear()
                await each.has_moved_on.wait()

    def processor_seconds(self):
        return sum(sum(worker.cpu_times()[:2]) for worker in self.workers)

    def seen(self, **more):
        visits = [list(map(asdict, each.visits)) for each in self.entrants]
        return {"visits": visits, **vars(self.tally), **more}

    async def swiss(self):
        """Its first round is played out, and its second is dealt."""
        async with self.everybody_there():
            pressed, before = time.time(), self.processor_seconds()
            await self.start()
            await self.until_all(0, "dealt")
            work = self.processor_seconds() - before
            await self.until_all(0, "ended")
            await self.until_all(1, "dealt")
        first = (await self.desk.get("rounds/")).json()["results"][0]
        pause = (await self.desk.get("")).json()["pause_seconds"]
        due = datetime.fromisoformat(first["finished_at"]).timestamp() + pause
        return self.seen(starts=[pressed, due], work=work)

    async def arena(self):
        async with self.everybody_there():
            pressed, before = time.time(), self.processor_seconds()
            await self.start()
            await self.until_all(0, "dealt")
            work = self.processor_seconds() - before
            await asyncio.sleep(ARENA_SECONDS)
            return self.seen(starts=[pressed], work=work, stopped=time.time())

    async def watchers(self):
        """At real tables, so that the entrants only watch while the organiser enters results."""
        tables = iter((await self.start())["tables"])

        async def share_of_a_core():
            began, before = time.time(), self.processor_seconds()
            results = min(WATCHED_SECONDS * RESULTS_A_SECOND, len(self.entrants) // 4)
            for number in range(1, results + 1):
                table = next(tables)
                scores = dict(zip(table["entries"], (15, 9), strict=True))
                answer = await self.desk.put(
                    f"tables/{table['id']}/result/", json={"scores": scores}
                )
                assert answer.is_success, answer.text
                await asyncio.sleep(began + WATCHED_SECONDS * number / results - time.time())
            return (self.processor_seconds() - before) / (time.time() - began)

        alone = await share_of_a_core()
        async with self.everybody_there():
            self.tally.received = 0
            watched = await share_of_a_core()
        return self.seen(alone=alone, watched=watched, seconds=WATCHED_SECONDS)


if __name__ == "__main__":
    scene, plan = json.loads(sys.stdin.readline())
    print(json.dumps(run(getattr(Scene(**plan), scene)())))
