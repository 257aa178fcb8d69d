"""What every part of the demo uses: its players, its clock, and playing a game to its end."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import combinations
from random import Random
from typing import Final, NamedTuple

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from config.common.clock import now_ms
from games.bots import playing
from games.bots.levels import LEVELS
from games.models import Ruleset
from games.play import store
from games.play.write import Submission, write_in_transaction
from games.rules import commands, engine
from games.rules.explain import faults_of
from games.rules.ruleset import Rules
from games.rules.state import Mind, Plan
from games.rules.step import Event
from games.rules.times import to_datetime
from games.rules.view import View, make_view

# Each player's seconds for a set at the end of the two weeks. They start twice as slow.
PLAYERS: Final = {
    "demo-heron": 6,
    "demo-otter": 7,
    "demo-lynx": 7.5,
    "demo-wren": 8,
    "demo-badger": 8.5,
    "demo-newt": 9,
    "demo-puffin": 10,
    "demo-hare": 11,
}

# While SQLite waits for its write lock, it tries again every tenth of a second at the latest.
_PAUSE_SECONDS: Final = 0.11
_PAUSE_AFTER_SECONDS: Final = 0.3

# The share of their claims in which somebody who overlooks a property gets it wrong.
_OVERLOOKING: Final = 0.4


class Habits(NamedTuple):
    seconds: float
    overlooks: str = ""


class Stage:
    def __init__(self, now: datetime) -> None:
        self.now, self.chance, self.slowness = now, Random(), 1.0  # noqa: S311
        self._paused_at = time.monotonic()
        self.users = [User.objects.create_user(name, date_joined=now) for name in PLAYERS]
        self.habits = {name: Habits(seconds) for name, seconds in PLAYERS.items()}
        self.rulesets = Ruleset.objects.in_bulk(field_name="slug")

    def read_clock(self) -> datetime:
        return self.now

    @contextmanager
    def turn(self) -> Iterator[None]:
        """A short transaction, after which a running server gets its chance to write.

        A game begins and ends within one, or the server would find its deadline long past.
        """
        with transaction.atomic():
            yield
        if time.monotonic() > self._paused_at + _PAUSE_AFTER_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._paused_at = time.monotonic()

    def play_out(self, game_id: str) -> None:
        game = store.load(game_id)
        minds, events = [Mind(level=3) for _ in game.people], list[Event]()
        habits = [self.habits[each.name] for each in game.people]
        write_in_transaction([Submission(game_id, commands.Arrive(), each) for each in game.people])
        while timer := engine.next_timer(game):
            now, view = now_ms(), make_view(game, insider=True)
            for seat, mind in enumerate(minds if game.board else ()):
                level = LEVELS[3]._replace(seconds=habits[seat].seconds * self.slowness)
                playing.think(mind, level, seat, view, events, game.setup.rules, now, self.chance)
            plans = [
                (mind.plan.at, seat, mind.plan) for seat, mind in enumerate(minds) if mind.plan
            ]
            submission, at = Submission(game_id), timer.at
            if plans and min(plans)[0] < timer.at:
                at, seat, plan = min(plans)
                if habits[seat].overlooks and self.chance.random() < _OVERLOOKING:
                    plan = _overlooking(habits[seat].overlooks, plan, view, game.setup.rules)
                submission = Submission(game_id, playing.command_for(plan), game.people[seat])
            self.now = to_datetime(max(at, now))
            steps = write_in_transaction([submission])
            events, game = [event for step in steps for event in step.events], store.load(game_id)


def _overlooking(name: str, plan: Plan, view: View, rules: Rules) -> Plan:
    """Claims cards that would be a set but for this property, if the table has any."""
    picks = combinations(filter(None, view["table"]), rules.set_size)
    near = (cards for cards in picks if list(faults_of(rules, cards)) == [name])
    return replace(plan, cards=next(near, plan.cards)) if plan.type == "claim" else plan
