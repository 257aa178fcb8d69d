import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from django.contrib.auth.hashers import Argon2PasswordHasher


def _give_way() -> None:
    # Only on Linux does a thread have a priority of its own.
    if sys.platform == "linux":
        os.nice(10)


# One hash at a time, and live games come first.
_HASHING: Final = ThreadPoolExecutor(1, "hashing", initializer=_give_way)


class ModestArgon2Hasher(Argon2PasswordHasher):
    """With Django's own, a class that logs in together takes every core and 100 MB each.

    These costs are twice the work of OWASP's minimum for Argon2id.
    """

    memory_cost = 46 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _HASHING.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _HASHING.submit(super().verify, password, encoded).result()
