"""Somewhere to talk. A higher app adds a kind of place by subclassing `Place`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import datetime
from functools import reduce
from operator import or_
from typing import ClassVar, Final, NamedTuple

from django.db.models import Q
from django.http import Http404

from accounts.chat.models import Decision
from accounts.models import User

_KINDS: Final[dict[str, type["Place"]]] = {}


class Carried(NamedTuple):
    """What some people said in another place, and see in this one too. Nobody else does."""

    key: str
    # Ids of users.
    authors: frozenset[int]
    readers: frozenset[int]
    # What is said there from this time on stays there.
    until: datetime | None

    def is_for(self, user: User | None) -> bool:
        return user is not None and user.pk in self.readers

    @property
    def messages(self) -> Q:
        said = Q(place=self.key, author__in=self.authors)
        return said & Q(at__lt=self.until) if self.until else said


class Place(ABC):
    """Its `__init__` loads what it is about, or raises `Http404`."""

    # Stored with each message. It is also the name of the URL of the place's page.
    kind: ClassVar[str]
    # What its routes call its id.
    url_kwarg: ClassVar[str]
    # The id of the class that it belongs to, if any. There everybody sends only presets.
    classroom = ""
    # Whether staff read what was reported here even though they may not read the place itself.
    shows_reports_to_staff: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        _KINDS[cls.kind] = cls

    def __init__(self, place_id: str) -> None:
        self.id = place_id
        self.key = self.key_of(place_id)

    @classmethod
    def key_of(cls, place_id: str) -> str:
        return f"{cls.kind}.{place_id}"

    @classmethod
    def carried_into(cls, place_id: str) -> list[Carried]:
        return []

    def exists_for(self, user: User | None) -> bool:
        """A secret place answers outsiders as if there were none."""
        return True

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


def carried_into(key: str) -> list[Carried]:
    """Without the words of those who are muted here, or the other place would be a way round."""
    kind, _dot, place_id = key.partition(".")
    if kind not in _KINDS or not (carried := _KINDS[kind].carried_into(place_id)):
        return []
    muted = set(Decision.objects.mutes_in_force().filter(place=key).values_list("user", flat=True))
    return [each._replace(authors=each.authors - muted) for each in carried]


def said_in(key: str, carried: Iterable[Carried]) -> Q:
    return reduce(or_, (each.messages for each in carried), Q(place=key))
