"""Fills an empty site with two weeks of demonstration games.

Made-up players choose moves as bots do and send them through the write path, while this process's
clock is moved through those weeks.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import permutations
from random import Random
from typing import Final
from unittest import mock

from django.db import transaction
from django.utils import timezone

from accounts.chat.models import Message, Preset
from accounts.models import User
from accounts.social.models import Follow
from config.common.clock import now_ms
from games.bots import playing
from games.bots.levels import LEVELS
from games.daily import attempts, days, schedule
from games.daily.models import Challenge
from games.learn.study import study_new_games
from games.models import Ruleset
from games.play import creation, store
from games.play.write import Submission, write_in_transaction
from games.rules import commands, engine
from games.rules.state import Mind
from games.rules.step import Event
from games.rules.times import to_datetime
from games.rules.view import make_view
from tournaments import entries, running, setup
from tournaments.chat import EventChat
from tournaments.models import Table

DAYS: Final = 14
# Each player's seconds for a set at the end of the two weeks. They start twice as slow.
PLAYERS: Final = {
    "demo-heron": 6,
    "demo-otter": 7,
    "demo-lynx": 8,
    "demo-wren": 9,
    "demo-badger": 11,
    "demo-newt": 13,
    "demo-puffin": 16,
    "demo-hare": 20,
}


# While SQLite waits for its write lock, it tries again every tenth of a second at the latest.
_PAUSE_SECONDS: Final = 0.11
_PAUSE_AFTER_SECONDS: Final = 0.3


def fill() -> list[User]:
    now = timezone.now()
    demo = _Demo(now - timedelta(DAYS))
    # Every time that the site stores comes from this function.
    with mock.patch("django.utils.timezone.now", demo.read_clock):
        with demo.turn():
            # Dailies are numbered from the earliest, so the demo's first day must be that.
            Challenge.objects.all().delete()
            schedule.challenges_on(days.today())
        for back in range(DAYS, 0, -1):
            day = timezone.localdate(now) - timedelta(back)
            demo.now, demo.slowness = days.ends_at(day) - timedelta(hours=12), 1 + back / DAYS
            demo.play_a_day()
        with demo.turn():
            demo.run_online_event()
    demo.prepare_events()
    Follow.objects.bulk_create(
        Follow(follower=one, followed=other) for one, other in permutations(demo.users[:4], 2)
    )
    # A running server may have closed some of the days before their attempts were there.
    Challenge.objects.update(unsealed=False)
    schedule.close_past_days()
    schedule.finish_closing()
    while study_new_games(200):
        pass
    return demo.users


class _Demo:
    def __init__(self, now: datetime) -> None:
        self.now, self.chance, self.slowness = now, Random(), 1.0  # noqa: S311
        self._paused_at = time.monotonic()
        self.users = [User.objects.create_user(name, date_joined=now) for name in PLAYERS]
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

    def play_a_day(self) -> None:
        chance, (star, *others) = self.chance, self.users
        for challenge in schedule.challenges_on(days.today()):
            # A running server may have closed this day, which is long past by its clock.
            challenge.closed = False
            for user in [star, *chance.sample(others, 5 if challenge.ruleset == "puzzle" else 1)]:
                with self.turn():
                    self._play_out(attempts.start(challenge, user).game_id)
        for slug in ("classic", "classic", chance.choice(["quads", "ultra"])):
            self._open(slug, [star, *chance.sample(others, chance.randint(1, 3))], rated=True)
        if days.today().toordinal() % 4 == 0:
            self._open("consetration", [star, chance.choice(others)], rated=True)
        for slug in ("classic", chance.choice(["sprint", "beginner", "consetration-solo"])):
            self._open(slug, [chance.choice(self.users)])

    def run_online_event(self) -> None:
        values = {"name": "Demo: online Swiss", "ruleset": "sprint", "final": 4}
        event = setup.create(self.users[0], values)
        with running.changing(event.id) as event:
            for user in self.users:
                entries.enter(event, user)
        while not event.is_over:
            with running.changing(event.id) as event:
                running.start_round(event)
            while tables := list(Table.objects.filter(round__tournament=event, finished=False)):
                for table in tables:
                    self._play_out(str(table.current_game_id))
                with running.changing(event.id) as event:
                    pass

    def prepare_events(self) -> None:
        """Make one event that is under way at real tables, and one that is still to come."""
        organiser = self.users[0]
        event = setup.create(
            organiser, {"name": "Demo: club night", "ruleset": "classic", "venue": "table"}
        )
        with running.changing(event.id, organiser) as event:
            entries.add_names(event, [f"Demo pupil {number}" for number in range(1, 10)])
            running.start_round(event)
        start = timezone.now() + timedelta(7)
        arena = setup.create(
            organiser,
            {"name": "Demo: arena", "ruleset": "classic", "format": "arena", "starts_at": start},
        )
        for user, preset in zip(self.users, (Preset.HELLO, Preset.GOOD_LUCK), strict=False):
            Message.objects.create(place=EventChat.key_of(arena.id), author=user, preset=preset)

    def _open(self, slug: str, users: Sequence[User], *, rated: bool = False) -> None:
        prepared = creation.make_setup(self.rulesets[slug], rated=rated)
        people = [store.person_of(each) for each in users]
        with self.turn():
            [game_id] = creation.open_reserved([(prepared, people)], 0)
            self._play_out(game_id)

    def _play_out(self, game_id: str) -> None:
        game = store.load(game_id)
        minds, events = [Mind(level=3) for _ in game.people], list[Event]()
        write_in_transaction([Submission(game_id, commands.Arrive(), each) for each in game.people])
        while timer := engine.next_timer(game):
            now, view = now_ms(), make_view(game, insider=True)
            for seat, mind in enumerate(minds if game.board else ()):
                level = LEVELS[3]._replace(seconds=PLAYERS[game.people[seat].name] * self.slowness)
                playing.think(mind, level, seat, view, events, game.setup.rules, now, self.chance)
            plans = [
                (mind.plan.at, seat, mind.plan) for seat, mind in enumerate(minds) if mind.plan
            ]
            submission, at = Submission(game_id), timer.at
            if plans and min(plans)[0] < timer.at:
                at, seat, plan = min(plans)
                submission = Submission(game_id, playing.command_for(plan), game.people[seat])
            self.now = to_datetime(max(at, now))
            steps = write_in_transaction([submission])
            events, game = [event for step in steps for event in step.events], store.load(game_id)
