"""Tournaments: over, under way, and still to come."""

from datetime import timedelta

from django.utils import timezone

from accounts.chat.models import Message, Preset
from config.hosting.demo.stage import Stage
from tournaments import entries, results, running, setup
from tournaments.chat import EventChat
from tournaments.models import Table


def run_online_event(stage: Stage) -> None:
    values = {"name": "Demo: online Swiss", "ruleset": "sprint", "final": 4}
    event = setup.create(stage.users[0], values)
    with running.changing(event.id) as event:
        for user in stage.users:
            entries.enter(event, user)
    while not event.is_over:
        with running.changing(event.id) as event:
            running.start_round(event)
        while tables := list(Table.objects.filter(round__tournament=event, finished=False)):
            for table in tables:
                stage.play_out(str(table.current_game_id))
            with running.changing(event.id) as event:
                pass


def begin_double_knockout(stage: Stage) -> None:
    """It is left in its fourth round, in which both sides of the bracket play."""
    organiser = stage.users[0]
    values = {"name": "Demo: cup", "ruleset": "classic", "venue": "table"}
    event = setup.create(organiser, values | {"format": "double_knockout"})
    with running.changing(event.id, organiser) as event:
        entries.enter(event, organiser)
        entries.add_names(event, [f"Demo visitor {number}" for number in range(1, 12)])
    for _round in range(3):
        with running.changing(event.id, organiser) as event:
            for table in running.start_round(event).tables.filter(bye=None):
                pair = [seat.entry_id for seat in table.seats.all()]
                scores = stage.chance.sample(range(6, 16), 2)
                results.enter(event, table.pk, dict(zip(pair, scores, strict=True)))
    with running.changing(event.id, organiser) as event:
        running.start_round(event)


def prepare_events(stage: Stage) -> None:
    """Make one event that is under way at real tables, and one that is still to come."""
    organiser = stage.users[0]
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
    for user, preset in zip(stage.users, (Preset.HELLO, Preset.GOOD_LUCK), strict=False):
        Message.objects.create(place=EventChat.key_of(arena.id), author=user, preset=preset)
