import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from django.contrib.auth.hashers import Argon2PasswordHasher


def _give_way() -> None:
    # Only on Linux does a thread have a priority of its own.
    if sys.platform == "linux":
        os.nice(10)


# One thread at a low priority does all hashing, so that log-ins do not slow live games.
_HASHING: Final = ThreadPoolExecutor(1, "hashing", initializer=_give_way)


class ModestArgon2Hasher(Argon2PasswordHasher):
    """Argon2id with less memory and one core. These costs are twice OWASP's minimum.

    With Django's defaults, a class that logs in together takes every core, and 100 MB a pupil.
    """

    memory_cost = 46 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _HASHING.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _HASHING.submit(super().verify, password, encoded).result()
