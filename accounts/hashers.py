from threading import Lock
from typing import Final

from django.contrib.auth.hashers import Argon2PasswordHasher

_ONE_AT_A_TIME: Final = Lock()


class ModestArgon2Hasher(Argon2PasswordHasher):
    """With Django's own, a class that logs in together takes every core and 100 MB each.

    These costs are twice the work of OWASP's minimum for Argon2id.
    """

    memory_cost = 46 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _ONE_AT_A_TIME:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _ONE_AT_A_TIME:
            return super().verify(password, encoded)
