"""Celery keeps the calendar. Every task is an idempotent sweep over the database, so it may run
twice, late or not at all."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tercet")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Or a task that is sent from another thread would go to an unconfigured app.
app.set_default()
