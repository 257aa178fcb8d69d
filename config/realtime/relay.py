"""The channel layer of a site with Redis."""

import asyncio
import logging
import uuid
from typing import Final

from msgspec import DecodeError, msgpack
from redis import RedisError
from redis.asyncio import Redis

from config.common.redis_url import options_of
from config.realtime.layer import LocalChannelLayer, Message

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS: Final = 2


class RelayedChannelLayer(LocalChannelLayer):
    """Groups stay in each process, and Redis only carries their messages to the other processes.

    So a socket costs Redis nothing, one commit is one publication, and sockets can open and play
    while Redis is away. `games.play.catching_up` makes up for what is lost meanwhile.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url
        # Pub/sub ignores the number of the database, which is what keeps two sites apart.
        self._topic = f"tercet:{options_of(url)['db']}:"
        self._origin = uuid.uuid4().bytes
        # Messages that wait to be published. None in a command or a task, which publishes at once.
        self._outbox: asyncio.Queue[tuple[str, Message]] | None = None

    async def group_send(self, group: str, message: Message) -> None:
        if self._outbox is None:
            async with self._connect() as redis:
                await self._publish(redis, [(group, message)])
        else:
            await super().group_send(group, message)
            self._outbox.put_nowait((group, message))

    async def run(self) -> None:
        self._outbox = outbox = asyncio.Queue[tuple[str, Message]]()
        async with self._connect() as redis, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(redis))
            while True:
                batch = [await outbox.get()]
                batch += [outbox.get_nowait() for _ in range(outbox.qsize())]
                if not await self._publish(redis, batch):
                    await asyncio.sleep(1)

    async def _publish(self, redis: Redis, batch: list[tuple[str, Message]]) -> bool:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await redis.publish(self._topic, self._origin + msgpack.encode(batch))
        except (RedisError, OSError) as error:
            logger.error("Redis did not take %d update(s): %s", len(batch), error)
            return False
        return True

    async def _listen(self, redis: Redis) -> None:
        while True:
            try:
                async with redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(self._topic)
                    async for publication in subscription.listen():
                        await self._deliver(publication["data"])
            except (RedisError, OSError) as error:
                logger.error("Redis is away, so other workers' updates come late: %s", error)
                await asyncio.sleep(1)
            except DecodeError as error:
                logger.error("Something other than Tercet is publishing on its topic: %s", error)

    async def _deliver(self, data: bytes) -> None:
        if not data.startswith(self._origin):
            for group, message in msgpack.decode(data[len(self._origin) :]):
                await super().group_send(group, message)

    def _connect(self) -> Redis:
        # With a time-out on reading, a subscription that is quiet would be dropped.
        options = {} if "path" in options_of(self._url) else {"socket_keepalive": True}
        redis: Redis = Redis.from_url(
            self._url, socket_timeout=None, socket_connect_timeout=_TIMEOUT_SECONDS, **options
        )
        return redis
