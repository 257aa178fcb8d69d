"""Rate limits. Those that count by IP address leave room for a whole school behind one."""

import math
import time
from enum import Enum, unique
from functools import cache
from typing import Final

import limits
import redis
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from config.common.counters import ProcessCounters
from config.common.redis_guard import TIMEOUTS, guard_of

_in_this_process = FixedWindowRateLimiter(ProcessCounters())


class RateLimitedError(Exception):
    def __init__(self, limit: str, retry_after: int) -> None:
        # Translators: The limit is such as "60 new games per minute". "s" is for seconds.
        text = _("Too many requests: the limit is %(limit)s. Try again in %(seconds)s s.")
        super().__init__(text % {"limit": limit, "seconds": retry_after})
        self.retry_after = retry_after


@unique
class Limit(Enum):
    # The second value is whether all workers count together. Sockets count for themselves,
    # since the event loop must not wait for Redis.
    API_REQUESTS = ("1200/minute", True)
    CHALLENGES = ("25/minute", True)
    CHAT = ("15/30 seconds", True)
    CLUB_CHANGES = ("300/5 minutes", True)
    CLUB_CODES = ("400/10 minutes", True)
    COMMANDS = ("100/5 seconds", True)
    EVENT_CODES = ("300/10 minutes", True)
    EXPORTS = ("30/minute", True)
    KEYS_AT_A_BROWSER = ("40/minute", True)
    KEYS_AT_AN_ADDRESS = ("600/minute", True)
    NEW_CLUBS = ("60/hour", True)
    NEW_EVENTS = ("120/hour", True)
    NEW_GAMES = ("60/minute", True)
    NEW_GUESTS = ("600/10 minutes", True)
    DOWNLOADS = ("10/10 minutes", True)
    RELATIONS = ("90/minute", True)
    RENAMES = ("20/minute", True)
    REPORTS = ("12/hour", True)
    ROSTERS = ("120/5 minutes", True)
    RULE_CHECKS = ("180/minute", True)
    WRONG_SLIPS = ("300/minute", True)
    FRAMES = ("100/5 seconds", False)
    NEW_SOCKETS = ("1200/minute", False)

    def __init__(self, rate: str, shared: bool) -> None:
        self.rate = limits.parse(rate)
        self.shared = shared

    def spend(self, who: object) -> None:
        """Count one use, or raise `RateLimitedError`."""
        self._ask(str(who), counts=True)

    def require_unspent(self, who: object) -> None:
        """Raise `RateLimitedError` if no use is left, and count none."""
        self._ask(str(who), counts=False)

    def _ask(self, who: str, *, counts: bool) -> None:
        if not settings.RATE_LIMITS:
            return
        # Each process counts too, so that the limit still holds while Redis is away.
        wait = self._wait(_in_this_process, who, counts)
        if not wait and self.shared and (url := settings.REDIS_URL):
            wait = guard_of(url).attempt(
                lambda: self._wait(_in_redis(url), who, counts), otherwise=0
            )
        if wait:
            raise RateLimitedError(self.in_words, wait)

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self] % {"count": self.rate.amount}

    def _wait(self, limiter: FixedWindowRateLimiter, who: str, counts: bool) -> int:
        """Returns the seconds to wait, or 0 if this use is allowed."""
        allows = limiter.hit if counts else limiter.test
        if allows(self.rate, self.name, who):
            return 0
        wait = limiter.get_window_stats(self.rate, self.name, who).reset_time - time.time()
        if wait > self.rate.get_expiry() + 1:
            # No window is so long: the clock has been set back since this one opened.
            limiter.clear(self.rate, self.name, who)
            allows(self.rate, self.name, who)
            return 0
        return max(1, math.ceil(wait))


_IN_WORDS: Final = {
    Limit.API_REQUESTS: ngettext_lazy(
        "%(count)s API request per minute", "%(count)s API requests per minute", "count"
    ),
    Limit.CHALLENGES: ngettext_lazy(
        # Translators: Offers of a game to another player.
        "%(count)s challenge per minute",
        "%(count)s challenges per minute",
        "count",
    ),
    Limit.CHAT: ngettext_lazy(
        "%(count)s chat message per 30 seconds", "%(count)s chat messages per 30 seconds", "count"
    ),
    Limit.CLUB_CHANGES: ngettext_lazy(
        "%(count)s change to clubs and classes per 5 minutes",
        "%(count)s changes to clubs and classes per 5 minutes",
        "count",
    ),
    Limit.CLUB_CODES: ngettext_lazy(
        # Translators: Tries at the code with which one joins a club.
        "%(count)s club code per 10 minutes",
        "%(count)s club codes per 10 minutes",
        "count",
    ),
    Limit.COMMANDS: ngettext_lazy(
        # Translators: A command is a move in a game.
        "%(count)s command per 5 seconds",
        "%(count)s commands per 5 seconds",
        "count",
    ),
    Limit.EVENT_CODES: ngettext_lazy(
        # Translators: Tries at the code with which one joins a tournament.
        "%(count)s event code per 10 minutes",
        "%(count)s event codes per 10 minutes",
        "count",
    ),
    Limit.EXPORTS: ngettext_lazy(
        "%(count)s export per minute", "%(count)s exports per minute", "count"
    ),
    **dict.fromkeys(
        (Limit.KEYS_AT_A_BROWSER, Limit.KEYS_AT_AN_ADDRESS, Limit.WRONG_SLIPS),
        # Translators: Tries at the key on a pupil's login card, or on a player's slip.
        ngettext_lazy("%(count)s key per minute", "%(count)s keys per minute", "count"),
    ),
    Limit.NEW_CLUBS: ngettext_lazy(
        "%(count)s new club or class per hour", "%(count)s new clubs or classes per hour", "count"
    ),
    Limit.NEW_EVENTS: ngettext_lazy(
        "%(count)s new event per hour", "%(count)s new events per hour", "count"
    ),
    Limit.NEW_GAMES: ngettext_lazy(
        "%(count)s new game per minute", "%(count)s new games per minute", "count"
    ),
    Limit.NEW_GUESTS: ngettext_lazy(
        "%(count)s new guest per 10 minutes", "%(count)s new guests per 10 minutes", "count"
    ),
    Limit.DOWNLOADS: ngettext_lazy(
        "%(count)s download per 10 minutes", "%(count)s downloads per 10 minutes", "count"
    ),
    Limit.RELATIONS: ngettext_lazy(
        "%(count)s follow or block per minute", "%(count)s follows or blocks per minute", "count"
    ),
    Limit.RENAMES: ngettext_lazy(
        # Translators: Changes of a guest's name.
        "%(count)s rename per minute",
        "%(count)s renames per minute",
        "count",
    ),
    Limit.REPORTS: ngettext_lazy(
        # Translators: Complaints about a player.
        "%(count)s report per hour",
        "%(count)s reports per hour",
        "count",
    ),
    Limit.ROSTERS: ngettext_lazy(
        # Translators: Uploaded lists of players.
        "%(count)s roster per 5 minutes",
        "%(count)s rosters per 5 minutes",
        "count",
    ),
    Limit.RULE_CHECKS: ngettext_lazy(
        "%(count)s rule check per minute", "%(count)s rule checks per minute", "count"
    ),
    Limit.FRAMES: ngettext_lazy(
        # Translators: A frame is a message on a WebSocket.
        "%(count)s frame per 5 seconds",
        "%(count)s frames per 5 seconds",
        "count",
    ),
    Limit.NEW_SOCKETS: ngettext_lazy(
        # Translators: WebSocket connections.
        "%(count)s new socket per minute",
        "%(count)s new sockets per minute",
        "count",
    ),
}


@cache
def _in_redis(url: str) -> FixedWindowRateLimiter:
    pool = redis.ConnectionPool.from_url(url, **TIMEOUTS)
    return FixedWindowRateLimiter(RedisStorage("redis://", connection_pool=pool))
