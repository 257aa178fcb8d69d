"""Celery's worker and beat as threads of the server, for a site without Redis."""

from contextlib import ExitStack
from threading import Thread

from celery import current_app
from celery.beat import Service
from celery.signals import task_postrun, task_prerun
from celery.worker import WorkController

from config.common.turns import taking_turns


def start_celery() -> None:
    """Start threads that end with the process. A task that is cut short is redone next time."""
    Thread(target=_run, name="celery-worker", daemon=True).start()


def _run() -> None:
    # The worker runs one task at a time.
    turn = ExitStack()
    task_prerun.connect(lambda **_: turn.enter_context(taking_turns("task")), weak=False)
    task_postrun.connect(lambda **_: turn.close(), weak=False)
    worker = WorkController(
        app=current_app,
        pool_cls="solo",
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    beat = Service(current_app, scheduler_cls=current_app.conf.beat_scheduler)
    Thread(target=beat.start, name="celery-beat", daemon=True).start()
    worker.start()
