"""The wiring: settings, URLs, ASGI, Celery and the `tercet` command."""

from config import moved

moved.install()
