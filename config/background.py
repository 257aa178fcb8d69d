"""Celery's worker and beat as threads of the server, for a site without Redis."""

from threading import Thread

from celery.beat import Service
from celery.worker import WorkController

from config.celery import app


def start_celery() -> None:
    """They end with the process. A task that is cut short is made up for by its next run."""
    Thread(target=_run, name="celery-worker", daemon=True).start()


def _run() -> None:
    worker = WorkController(
        app=app, pool_cls="solo", without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="celery-beat", daemon=True).start()
    worker.start()
