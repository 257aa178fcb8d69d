"""Lets each process say who is connected to it, and read what all the others say."""

import uuid
from typing import Generic, TypeVar

from django.core.cache import cache

_Entry = TypeVar("_Entry")


class Census(Generic[_Entry]):
    """One entry in the cache for each process. That of a killed process lapses by itself."""

    def __init__(self, name: str, lasts_seconds: int) -> None:
        self._list_key, self._own_key = name, f"{name}:{uuid.uuid4().hex}"
        self._lasts_seconds = lasts_seconds

    def entries(self) -> list[_Entry]:
        return list(cache.get_many(cache.get(self._list_key, ())).values())

    def publish(self, entry: _Entry) -> None:
        cache.set(self._own_key, entry, self._lasts_seconds)
        # Two processes may overwrite each other's list. The loser adds itself at its next turn.
        alive = cache.get_many(cache.get(self._list_key, ()))
        cache.set(self._list_key, {self._own_key, *alive}, self._lasts_seconds)
