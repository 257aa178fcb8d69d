"""Timed practice at one kind of set."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any, Final

from django.db import transaction

from accounts.models import User
from config.common import clock
from config.common.limits import Limit
from games.learn.models import Drill
from games.rules.cards import Card
from games.rules.explain import why_a_set, why_not_a_set
from games.rules.matching import find_sets, is_set
from games.rules.ruleset import Rules
from games.sentences.parts import text_fields

CLASSIC: Final = Rules()
TABLES: Final = 10
TABLE_SIZE: Final = 9
# The most time that a table can cost. Asking to see its set costs as much.
LONGEST_MS: Final = 60_000
WRONG_MS: Final = 5000


def table_for(kind: str, generator: Random) -> list[Card]:
    """A table that holds exactly one set, which is of this kind."""
    columns = [
        generator.sample("012", 3) if flag == "1" else [generator.choice("012")] * 3
        for flag in kind
    ]
    table = ["".join(digits) for digits in zip(*columns, strict=True)]
    for card in generator.sample(CLASSIC.cards, len(CLASSIC.cards)):
        if (
            len(table) < TABLE_SIZE
            and card not in table
            and len(list(find_sets(CLASSIC, [*table, card]))) == 1
        ):
            table.append(card)
    return generator.sample(table, len(table))


@transaction.atomic
def start(user: User, kind: str) -> Drill:
    """Start a drill, or resume the unfinished one. A table's clock keeps running while away."""
    Limit.NEW_GAMES.spend(user.pk)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    drill = user.drills.filter(kind=kind, finished_at=None).first() or Drill(user=user, kind=kind)
    if not drill.table:
        _deal(drill)
    return drill


@transaction.atomic
def answer(user: User, kind: str, cards: Sequence[Card] | None) -> dict[str, Any] | None:
    """Judge the picked cards, or show the set if `cards` is None.

    Returns None if there is no current table, or the cards are not on it.
    """
    drill = user.drills.select_for_update().filter(kind=kind, finished_at=None).first()
    if drill is None or not drill.table:
        return None
    if cards is not None and len(set(cards) & set(drill.table)) != 3:
        return None
    if cards is not None and not is_set(CLASSIC, cards):
        drill.wrong += 1
        drill.shown_at -= timedelta(milliseconds=WRONG_MS)
        drill.save()
        return {
            "valid": False,
            **text_fields(why_not_a_set(CLASSIC, cards)[1], "reason"),
            **state_of(drill),
        }
    drill.times_ms.append(_spent_ms(drill) if cards else LONGEST_MS)
    solution = next(find_sets(CLASSIC, drill.table))
    if len(drill.times_ms) == TABLES:
        drill.finished_at = clock.now()
    if cards:
        _deal(drill)
    else:
        # The set is there to be studied, so the next table waits until it is asked for.
        drill.table = []
        drill.save()
    return {
        "valid": True,
        "set": solution,
        **text_fields(why_a_set(CLASSIC, solution), "reason"),
        **state_of(drill),
    }


def state_of(drill: Drill) -> dict[str, Any]:
    return {
        "table": drill.table,
        "spent_ms": _spent_ms(drill),
        "times_ms": drill.times_ms,
        "finished": bool(drill.finished_at),
    }


def _spent_ms(drill: Drill) -> int:
    spent = round((clock.now() - drill.shown_at).total_seconds() * 1000)
    # Less than none means that the clock was set back, and the true time is unknown.
    return spent if 0 <= spent < LONGEST_MS else LONGEST_MS


def _deal(drill: Drill) -> None:
    drill.table, drill.shown_at = table_for(drill.kind, secrets.SystemRandom()), clock.now()
    drill.save()
