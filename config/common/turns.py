"""Requests, downloads and tasks take turns, since they share the interpreter with live games.

One of them runs at a time. Python cannot stop a thread, so each calls `give_way` often: before a
query, for each row that becomes a model, in a template's loops and in long loops of its own. There
it stands still for a move, and after a slice it lets in whoever is due.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock, local
from time import perf_counter  # On Windows, `monotonic` may tick more slowly than a slice.
from typing import Any, Final, Literal, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models.signals import post_init
from django.dispatch import receiver

from config.common import right_of_way

_T = TypeVar("_T")

SLICE_SECONDS: Final = 0.01
# Work that neither ends nor gives way holds up the next for so long at most.
LONGEST_WAIT_SECONDS: Final = 1
# Each keeps a connection to the database while it waits, and the pool must have some for play.
MOST_BEGUN: Final = 10
# Work keeps its place in the line until it has run for so long.
QUICK_SECONDS: Final = 0.03
# After that, newcomers go first, for this many times as long as it has run.
_SETBACK: Final = 10
# Without a limit, a crowd would keep a second's work waiting for minutes.
LONGEST_SETBACK_SECONDS: Final = 0.5
# A busy writer always has a batch, so work stands still only this many times as long as it ran.
_PATIENCE: Final = 2
# The longest that it stands still at once.
MOST_PATIENCE_SECONDS: Final = 0.02
# Work that has not reached the line by then runs without turns.
_SECONDS_AT_A_DOOR: Final = 10


class _Work:
    def __init__(self, lock: Lock) -> None:
        self.connection = connections[DEFAULT_DB_ALIAS]
        self.called = Condition(lock)
        self.has_begun = self.is_awaited = False
        self.seconds_had = 0.0
        self.patience = MOST_PATIENCE_SECONDS
        self.due_at = self.turn_began_at = self.gave_way_at = perf_counter()

    def wait_for_moves(self) -> None:
        now = perf_counter()
        earned = _PATIENCE * (now - self.gave_way_at)
        self.patience = min(self.patience + earned, MOST_PATIENCE_SECONDS)
        self.gave_way_at = now
        if self.patience > 0 and right_of_way.is_taken():
            # Dated ahead, or the next in line would take it for stuck.
            self.gave_way_at = now + self.patience
            right_of_way.wait(self.patience)
            self.gave_way_at = perf_counter()
            self.patience -= self.gave_way_at - now
            self.turn_began_at += self.gave_way_at - now


class _Line:
    def __init__(self) -> None:
        self.lock = Lock()
        self._holder: _Work | None = None
        self.waiting: list[_Work] = []
        # Those who kept the turn without giving way. They run on beside it until they next do.
        self._passed: set[_Work] = set()

    def may_go_on(self, work: _Work) -> bool:
        is_due_to_stop = self.waiting and perf_counter() >= work.turn_began_at + SLICE_SECONDS
        return self._holder is work and not is_due_to_stop

    def wait_for_the_turn(self, work: _Work) -> None:
        with self.lock:
            self._remove(work)
            if work.is_awaited:
                work.due_at = perf_counter()
            elif work.seconds_had >= QUICK_SECONDS:
                setback = min(_SETBACK * work.seconds_had, LONGEST_SETBACK_SECONDS)
                work.due_at = perf_counter() + setback
            self.waiting.append(work)
            self._call_the_next()
            while self._next() is not work or not self._is_free():
                work.called.wait(SLICE_SECONDS / 2 if self._next() is work else 5 * SLICE_SECONDS)
            if self._holder:
                self._passed.add(self._holder)
                self._end_the_turn(self._holder)
            self.waiting.remove(work)
            self._holder, work.has_begun = work, True
            work.turn_began_at = work.gave_way_at = perf_counter()

    def leave(self, work: _Work) -> None:
        with self.lock:
            self._remove(work)
            self._call_the_next()

    def _remove(self, work: _Work) -> None:
        self._passed.discard(work)
        if self._holder is work:
            self._end_the_turn(work)

    def _end_the_turn(self, work: _Work) -> None:
        work.seconds_had += perf_counter() - work.turn_began_at
        self._holder = None

    def _call_the_next(self) -> None:
        if self.waiting:
            self._next().called.notify()

    def _next(self) -> _Work:
        begun = [work for work in self.waiting if work.has_begun]
        return min(begun if len(begun) >= MOST_BEGUN else self.waiting, key=lambda w: w.due_at)

    def _is_free(self) -> bool:
        """Whether nobody has the turn, or its holder seems stuck.

        The more are stuck, the longer the next must wait, or a crowd would all run at once.
        """
        allowed = min(SLICE_SECONDS * (1 + len(self._passed)) ** 2, LONGEST_WAIT_SECONDS)
        return self._holder is None or perf_counter() >= self._holder.gave_way_at + allowed


class _Thread(local):
    work: _Work | None = None


_line: Final = _Line()
_thread: Final = _Thread()
# The line takes one newcomer of each kind at a time. The rest sleep on these locks, so the line
# stays short, and a write does not wait behind a crowd of reads.
_doors: Final[dict[str, Lock]] = defaultdict(Lock)


@contextmanager
def taking_turns(kind: Literal["read", "write", "task"]) -> Iterator[None]:
    """Does the block as one piece of work."""
    door = _doors[kind]
    if _thread.work or not door.acquire(timeout=_SECONDS_AT_A_DOOR):
        yield
        return
    work = _Work(_line.lock)
    try:
        _line.wait_for_the_turn(work)
    finally:
        door.release()
    _thread.work = work
    try:
        with work.connection.execute_wrapper(_before_a_query):
            give_way()
            yield
    finally:
        _thread.work = None
        _line.leave(work)


def give_way() -> None:
    """Cheap enough for any loop. It does nothing outside `taking_turns`."""
    work = _thread.work
    # Whoever needs a transaction's locks would have to wait too.
    if work is None or work.connection.in_atomic_block:
        return
    if not _line.may_go_on(work):
        _line.wait_for_the_turn(work)
    work.wait_for_moves()


def in_turns(items: Iterable[_T]) -> Iterator[_T]:
    """For a loop that may take milliseconds without a query."""
    for item in items:
        give_way()
        yield item


def mark_awaited() -> None:
    """For long work with a deadline: it still takes turns, but no newcomer passes it."""
    if _thread.work:
        _thread.work.is_awaited = True


@contextmanager
def stepping_aside() -> Iterator[None]:
    """For a wait, during which others can have the turn."""
    if _thread.work:
        _line.leave(_thread.work)
    yield
    # At once, since a query would first take a pooled connection, and then queue with it.
    give_way()


@receiver(post_init)
def _after_a_row(**kwargs: Any) -> None:
    give_way()


def _before_a_query(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    # SQLite's backend gives way for itself, before it takes the lock.
    if not str(sql).startswith("BEGIN"):
        give_way()
    return execute(sql, *rest)
