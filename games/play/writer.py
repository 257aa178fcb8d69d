"""The queue in front of the write path.

Whatever arrives while one batch is being written makes up the next, so that many moves share one
flush of the disk.
"""

import asyncio
import time
from collections.abc import Sequence
from typing import Final, TypeAlias

from django.db import connection
from django.db.transaction import TransactionManagementError

from config.common import metrics, right_of_way, turns
from config.common.commits import after_commit
from config.realtime.broadcasts import abroadcast, broadcast
from config.realtime.threads import writing
from games.play.audiences import broadcasts_for
from games.play.messages import Result
from games.play.write import Submission, Waiting, write, write_in_transaction
from games.rules.step import Step

LARGEST_BATCH: Final = 128
AT_ONCE_FROM_THE_SITE: Final = 32

_Answer: TypeAlias = asyncio.Future[Result | Waiting]


class Writer:
    def __init__(self) -> None:
        # The server's loop, while it runs.
        self.loop: asyncio.AbstractEventLoop | None = None
        self._waiting: asyncio.Queue[tuple[Submission, _Answer]] = asyncio.Queue()

    async def submit(self, submission: Submission) -> Result:
        """Returns once the command is committed."""
        return await self.result_of(await self.offer(submission))

    async def result_of(self, answer: Result | Waiting) -> Result:
        while isinstance(answer, Waiting):
            await asyncio.sleep(answer.seconds)
            answer = await self.offer(answer.then)
        return answer

    async def offer(self, submission: Submission) -> Result | Waiting:
        """Like `submit`, but does not wait for a command that is held."""
        answer: _Answer = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait((submission, answer))
        return await answer

    async def run(self) -> None:
        self.loop = asyncio.get_running_loop()
        try:
            while True:
                first = await self._waiting.get()
                with right_of_way.taken():
                    await self._commit_a_batch([first])
        finally:
            self.loop = None

    async def _commit_a_batch(self, batch: list[tuple[Submission, _Answer]]) -> None:
        while len(batch) < LARGEST_BATCH and not self._waiting.empty():
            batch.append(self._waiting.get_nowait())
        with metrics.COMMITS.time():
            written = await writing.run(write, [submission for submission, _ in batch])
        for (submission, answer), result in zip(batch, written.results, strict=True):
            if submission.command_id and not isinstance(result, Waiting):
                outcome = "failed" if isinstance(result, Exception) else result.verdict.outcome
                metrics.COMMANDS.labels(outcome).inc()
            if answer.cancelled():
                continue
            if isinstance(result, Exception):
                answer.set_exception(result)
            else:
                answer.set_result(result)
        await abroadcast(written.broadcasts)


writer: Final = Writer()


def submit(submission: Submission) -> Result:
    """The write path for synchronous code. Call it outside any transaction."""
    return submit_all([submission])[0]


def submit_all(submissions: Sequence[Submission]) -> list[Result]:
    """Submit in small batches, so that players' moves get in between those of a long list."""
    results: list[Result] = []
    for first in range(0, len(submissions), AT_ONCE_FROM_THE_SITE):
        results += _submit_batch(submissions[first : first + AT_ONCE_FROM_THE_SITE])
    return results


def submit_in_transaction(batch: Sequence[Submission]) -> list[Step]:
    """For commands that stand or fall with the caller's own changes. It skips those refused."""
    steps = write_in_transaction(batch)
    updates = [update for step in steps for update in broadcasts_for(step)]
    after_commit(broadcast, updates)
    return steps


def _submit_batch(batch: Sequence[Submission]) -> list[Result]:
    async def gather() -> list[Result]:
        return await asyncio.gather(*map(writer.submit, batch))

    if loop := writer.loop:
        if connection.in_atomic_block:
            raise TransactionManagementError("A command cannot be submitted inside a transaction.")
        # Give the connection back for reuse, or waiting requests could starve the writer of one.
        connection.close_if_unusable_or_obsolete()
        with turns.stepping_aside():
            # Unlike `async_to_sync`, this wakes the server's loop from any thread.
            return asyncio.run_coroutine_threadsafe(gather(), loop).result()
    results, broadcasts = write(batch)
    broadcast(broadcasts)
    return [_result_of(each) for each in results]


def _result_of(answer: Result | Waiting | Exception) -> Result:
    if isinstance(answer, Exception):
        raise answer
    if isinstance(answer, Waiting):
        time.sleep(answer.seconds)
        return submit(answer.then)
    return answer
