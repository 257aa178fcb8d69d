"""Somewhere to talk. A higher app adds a kind of place by subclassing `Place`."""

from abc import ABC, abstractmethod
from typing import ClassVar, Final

from django.http import Http404

from accounts.models import User

_KINDS: Final[dict[str, type["Place"]]] = {}


class Place(ABC):
    """Its `__init__` loads what it is about, or raises `Http404`."""

    # Stored with each message. It is also the name of the URL of the place's page.
    kind: ClassVar[str]
    # What its routes call its id.
    url_kwarg: ClassVar[str]
    # The id of the class that it belongs to, if any. There everybody sends only presets.
    classroom = ""

    def __init_subclass__(cls) -> None:
        _KINDS[cls.kind] = cls

    def __init__(self, place_id: str) -> None:
        self.id = place_id
        self.key = self.key_of(place_id)

    @classmethod
    def key_of(cls, place_id: str) -> str:
        return f"{cls.kind}.{place_id}"

    # These two are asked for every socket, on the event loop, so they must make no query.

    @abstractmethod
    def may_read(self, user: User | None) -> bool: ...

    def hears_watchers(self, user: User | None) -> bool:
        return True

    @abstractmethod
    def may_write(self, user: User) -> bool: ...

    def may_type(self, user: User) -> bool:
        """Whether somebody who may write is free to send more than presets."""
        return True

    def is_watcher(self, user: User) -> bool:
        return False

    @abstractmethod
    def is_moderated_by(self, user: User) -> bool: ...


def find_place(key: str) -> Place | None:
    kind, _dot, place_id = key.partition(".")
    try:
        return _KINDS[kind](place_id) if kind in _KINDS else None
    except Http404:
        return None
