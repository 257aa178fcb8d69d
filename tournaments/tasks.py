from celery import shared_task

from tournaments import running
from tournaments.repeats import standing_arena, sweep


@shared_task(name="tournaments.tasks.advance_events")
def advance_events() -> None:
    running.advance_due_events()


@shared_task(name="tournaments.tasks.repeat_events")
def repeat_events() -> None:
    sweep.keep_up()
    standing_arena.keep_up()
