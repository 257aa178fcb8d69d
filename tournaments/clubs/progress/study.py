"""Reads each finished game of a pupil once, away from the write path, and stores a `Study`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Final

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import json

from accounts.models import User
from games.history.bests import week_of
from games.history.models import Result
from games.play import store
from games.records.export import moves_of
from games.rules.explain import faults_of
from games.rules.record import Move
from games.rules.ruleset import Rules
from games.rules.step import Outcome, Snapshot
from tournaments.clubs.models import Study

# A child who walked away from the tablet must not spoil the week's average.
LONGEST_SET_MS: Final = 180_000

_RESULTS_AT_ONCE: Final = 50
# Few, since without Redis the task shares a process with live games.
_RESULTS_A_RUN: Final = 100
# It keeps the task's search short. A page of progress studies whatever was missed.
_LOOKED_BACK: Final = timedelta(days=2)
# The rules that change how long a set takes to find. Hints, penalties and teams do not.
_DIFFICULTY: Final = (
    *("play", "pack", "pack_size", "match", "set_size", "purity"),
    *("table", "sets", "chain", "shuffle", "face_down"),
)


def difficulty_of(rules: Rules) -> str:
    return sha256(json.encode([getattr(rules, key) for key in _DIFFICULTY])).hexdigest()[:16]


def keep_up() -> None:
    recent = Result.objects.filter(ended_at__gte=timezone.now() - _LOOKED_BACK)
    catch_up(recent.filter(user__in=User.objects.pupils()), _RESULTS_A_RUN)


def catch_up(results: QuerySet[Result], most: int) -> bool:
    """Study the newest of these results that lack it. Returns whether that was all of them."""
    unstudied = results.filter(study=None).only("game", "user", "ended_at", "wrong")
    waiting = list(unstudied.order_by("-id")[: most + 1])
    for first in range(0, min(most, len(waiting)), _RESULTS_AT_ONCE):
        studies = list(_studies(waiting[:most][first : first + _RESULTS_AT_ONCE]))
        # A pupil may have been removed meanwhile. The next look then studies the others.
        with suppress(IntegrityError), transaction.atomic():
            Study.objects.bulk_create(studies, ignore_conflicts=True)
    return len(waiting) <= most


def _studies(results: Sequence[Result]) -> Iterator[Study]:
    games = store.load_many({result.game_id for result in results})
    moves = moves_of(list(games))
    for result in results:
        if game := games.get(result.game_id):
            yield _study(result, game, moves[game.id])


def _study(result: Result, game: Snapshot, moves: list[Move]) -> Study:
    rules, seat = game.setup.rules, game.seat_of(result.user_id)
    times = [min(ms, LONGEST_SET_MS) for ms in _unhinted_times(game, moves)[seat]]
    if seat is not None and game.state.players[seat].handicap:
        # Their rests are in those times, so the best pupils would seem to be slowing down.
        times = []
    can_see_cards = rules.play != "memory" and not rules.face_down
    own_moves = [move for move in moves if move.seat == seat]
    return Study(
        result=result,
        week=week_of(result.ended_at),
        difficulty=difficulty_of(rules),
        alone=len(game.people) == 1,
        timed=len(times),
        timed_ms=sum(times),
        squares=sum(ms**2 for ms in times),
        wrong=result.wrong if can_see_cards else 0,
        **_missed_properties(rules, own_moves if can_see_cards else []),
    )


def _unhinted_times(game: Snapshot, moves: list[Move]) -> dict[int | None, list[int]]:
    """By seat. The whole table sees a hint, whoever asked for it."""
    hinted, is_showing = set(), False
    for move in moves:
        if move.outcome == Outcome.OK and move.type in ("hint", "claim"):
            if move.type == "claim" and is_showing:
                hinted.add(frozenset(move.fields["cards"]))
            is_showing = move.type == "hint"
    times: dict[int | None, list[int]] = defaultdict(list)
    for found in game.board.sets_won() if game.board else ():
        if frozenset(found.cards) not in hinted:
            times[found.seat].append(found.took_ms)
    return times


def _missed_properties(rules: Rules, moves: list[Move]) -> Counter[str]:
    # These are judged by cards that are not on the table, so no property was overlooked.
    if rules.match in ("ultra", "ghost"):
        return Counter()
    wrong = (move for move in moves if (move.type, move.outcome) == ("claim", Outcome.WRONG))
    return Counter(name for move in wrong for name in faults_of(rules, move.fields["cards"]))
