from celery import shared_task

from tournaments import running


@shared_task(name="tournaments.tasks.advance_events")
def advance_events() -> None:
    running.advance_due_events()
