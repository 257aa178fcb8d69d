"""Runs a drill. The server deals, judges and keeps the time, so a reload changes nothing.

Wherever a function takes `kind`, that is the slug of an exercise.
"""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Least
from django.utils.translation import gettext as _

from accounts.models import User
from config.common import clock
from config.common.limits import Limit
from games.learn.exercises import WRONG_MS, Exercise, exercise_named
from games.learn.models import Drill
from games.rules.cards import Card
from games.rules.explain import why_a_set, why_not_a_set
from games.rules.matching import is_set
from games.sentences import refusals
from games.sentences.formats import excerpt
from games.sentences.parts import text_fields


class DrillError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(str(detail))
        self.code = code


def runs_of(user: User) -> QuerySet[Drill]:
    """The user's drills. Those whose time has run out are finished here, as no timer does it."""
    now = clock.now()
    # After the clock was set back, the time that is left is unknown.
    set_back = Q(shown_at__gt=now + timedelta(milliseconds=clock.SMALLEST_STEP_MS))
    timed = user.drills.filter(ends_at__isnull=False, finished_at=None)
    over = timed.filter(Q(ends_at__lte=now) | set_back)
    if over.exists():
        over.update(finished_at=Least("ends_at", Value(now)), table=[])
    return user.drills.all()


@transaction.atomic
def start(user: User, kind: str) -> Drill:
    """Start a drill, or resume the unfinished one. Its clock keeps running while away."""
    exercise = exercise_named(kind)
    Limit.NEW_GAMES.spend(user.pk)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not (drill := _unfinished(user, exercise)):
        drill = Drill(user=user, kind=kind)
        if exercise.time_limit_ms:
            drill.ends_at = clock.now() + timedelta(milliseconds=exercise.time_limit_ms)
    if not drill.table:
        _deal(drill, exercise)
        _save(drill, exercise)
    return drill


@transaction.atomic
def claim(user: User, kind: str, picked: Sequence[Card]) -> dict[str, Any]:
    """Judge the picked cards. A set brings the next table, and anything else costs time."""
    exercise = exercise_named(kind)
    drill, rules = _with_a_table(user, exercise), exercise.rules
    if not len(set(picked)) == len(picked) == exercise.picks:
        detail = _("“cards” must list this many different cards: %(count)s.")
        raise DrillError("bad_cards", detail % {"count": exercise.picks})
    if strangers := set(picked).difference(drill.table[exercise.given :]):
        raise DrillError("not_on_table", refusals.not_on_table(typed=excerpt(min(strangers))))
    cards = [*drill.table[: exercise.given], *picked]
    if is_set(rules, cards):
        verdict = _solution(drill, exercise)
        drill.times_ms.append(_spent_ms(drill, exercise))
        _deal(drill, exercise)
    else:
        verdict = {"valid": False, **text_fields(why_not_a_set(rules, cards)[1], "reason")}
        drill.wrong += 1
        exercise.charge(drill, WRONG_MS)
    _save(drill, exercise)
    return verdict | _state(drill, exercise)


@transaction.atomic
def show(user: User, kind: str) -> dict[str, Any]:
    """Give away the table's set. It is there to be studied, so the next waits for `go_on`."""
    exercise = exercise_named(kind)
    drill = _with_a_table(user, exercise)
    verdict = _solution(drill, exercise)
    exercise.give_up_table(drill)
    drill.table = []
    _save(drill, exercise)
    return verdict | _state(drill, exercise)


@transaction.atomic
def go_on(user: User, kind: str) -> dict[str, Any]:
    """Deal the table after one that was shown. Unlike `start`, it never begins a new drill."""
    exercise = exercise_named(kind)
    drill = _running(user, exercise)
    if not drill.table:
        _deal(drill, exercise)
        _save(drill, exercise)
    return _state(drill, exercise)


@transaction.atomic
def stop(user: User, kind: str) -> None:
    """A drill with a time limit counts as it stands, if a set was found. Any other is dropped."""
    exercise = exercise_named(kind)
    drill = _running(user, exercise)
    if drill.ends_at and drill.times_ms:
        drill.ends_at = clock.now()
        _save(drill, exercise)
    else:
        drill.delete()


def state_of(drill: Drill) -> dict[str, Any]:
    return _state(drill, exercise_named(drill.kind))


def _state(drill: Drill, exercise: Exercise) -> dict[str, Any]:
    return {
        "given": drill.table[: exercise.given],
        "table": drill.table[exercise.given :],
        "spent_ms": _spent_ms(drill, exercise),
        "left_ms": drill.ends_at and max(0, _ms(drill.ends_at - clock.now())),
        "level": exercise.level(len(drill.times_ms)),
        "times_ms": drill.times_ms,
        "wrong": drill.wrong,
        "score": exercise.score(drill),
        "finished": bool(drill.finished_at),
    }


def _unfinished(user: User, exercise: Exercise) -> Drill | None:
    return runs_of(user).select_for_update().filter(kind=exercise.slug, finished_at=None).first()


def _running(user: User, exercise: Exercise) -> Drill:
    if drill := _unfinished(user, exercise):
        return drill
    raise DrillError("not_running", _("This drill is over, or has not been started."))


def _with_a_table(user: User, exercise: Exercise) -> Drill:
    if (drill := _running(user, exercise)).table:
        return drill
    raise DrillError("no_table", _("This table’s set was shown. Ask for the next table."))


def _solution(drill: Drill, exercise: Exercise) -> dict[str, Any]:
    cards = exercise.solve(drill.table)
    return {"valid": True, "set": cards, **text_fields(why_a_set(exercise.rules, cards), "reason")}


def _spent_ms(drill: Drill, exercise: Exercise) -> int:
    spent = _ms(clock.now() - drill.shown_at)
    # Less than none means that the clock was set back, and the true time is unknown.
    return spent if 0 <= spent < exercise.longest_ms else exercise.longest_ms


def _ms(time: timedelta) -> int:
    return round(time.total_seconds() * 1000)


def _deal(drill: Drill, exercise: Exercise) -> None:
    if (found := len(drill.times_ms)) != exercise.tables:
        drill.table, drill.shown_at = exercise.deal(found, secrets.SystemRandom()), clock.now()


def _save(drill: Drill, exercise: Exercise) -> None:
    now = clock.now()
    if len(drill.times_ms) == exercise.tables or (drill.ends_at and drill.ends_at <= now):
        drill.finished_at, drill.table = now, []
    drill.score = exercise.score(drill)
    drill.save()
