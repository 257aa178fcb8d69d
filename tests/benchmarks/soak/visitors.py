"""People who go from page to page, with the sockets that those pages open."""

import asyncio
import random
from contextlib import AsyncExitStack, suppress

from tests.benchmarks.soak.links import Link

LONGEST_STAY_SECONDS = 90
PAGES = (
    "/",
    "/lobby/",
    "/rankings/",
    "/daily/",
    "/users/{name}/",
    "/users/{name}/games/",
    "/api/v1/games/?player={name}",
    "/healthz",
)
LIVE_PAGES = {"/": "home", "/lobby/": "lobby"}


async def keep_visiting(town, closing):
    await asyncio.sleep(random.uniform(0, 10))
    while not closing.is_set():
        person = random.choice(town.accounts) if random.random() < 0.8 else None
        page = random.choice([*PAGES, *LIVE_PAGES])
        await town.load(person, page.format(name=random.choice(town.accounts).name))
        async with AsyncExitStack() as stack:
            if person:
                await stack.enter_async_context(Link(town, person, "/ws/me/?waiting=1", 25))
            if page in LIVE_PAGES:
                path = f"/ws/lobby/?page={LIVE_PAGES[page]}"
                await stack.enter_async_context(Link(town, person, path))
            with suppress(TimeoutError):
                await asyncio.wait_for(closing.wait(), random.uniform(1, LONGEST_STAY_SECONDS))
