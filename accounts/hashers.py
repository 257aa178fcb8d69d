from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection

from config.common import priority, turns

_T = TypeVar("_T")

# One thread at a low priority does all hashing, so that log-ins do not slow live games.
_HASHING: Final = ThreadPoolExecutor(1, "hashing", initializer=priority.lower)


def _hash(work: Callable[[str, str], _T], *arguments: str) -> _T:
    """A whole class may be waiting here, so nobody keeps the turn or a pooled connection."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
    with turns.stepping_aside():
        return _HASHING.submit(work, *arguments).result()


class ModestArgon2Hasher(Argon2PasswordHasher):
    """Argon2id with less memory and one core. These costs are twice OWASP's minimum.

    With Django's defaults, a class that logs in together takes every core, and 100 MB a pupil.
    """

    memory_cost = 46 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hash(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _hash(super().verify, password, encoded)
