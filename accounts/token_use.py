"""Stores when tokens last opened a socket. It goes in batches, since a restart brings thousands."""

import asyncio
from contextlib import suppress
from typing import Final

from django import db

from accounts.models import Token
from config.realtime.threads import writing

INTERVAL_SECONDS: Final = 0.2

used_tokens: Final[set[int]] = set()


async def run() -> None:
    while True:
        await asyncio.sleep(INTERVAL_SECONDS)
        if tokens := list(used_tokens):
            used_tokens.clear()
            with suppress(db.Error):
                await writing.run(Token.mark_used, tokens)
