"""Celery runs the periodic tasks.

Each looks in the database for whatever is due, so it does no harm to run one twice or late.
"""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tercet")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Without this, a task that is sent from another thread would go to an unconfigured app.
app.set_default()
