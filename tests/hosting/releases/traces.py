"""Keeps what a release leaves with its hosts and users, besides a backup.

    PYTHON tests/hosting/releases/traces.py BACKUP REDIS_URL

PYTHON has that release installed, and REDIS_URL is an empty database. Beside the backup, it writes
VERSION.ndjson.gz, an export of records, and VERSION.traces.json: the commands, addresses, dotted
paths in the settings, a log-in's session, and the messages that it queues for each Celery task.
"""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import redis
import time_machine
from celery import current_app
from celery.beat import Scheduler
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.module_loading import import_string

OURS = ("accounts", "config", "games", "tournaments")
QUEUE = "tercet:celery"
PASSWORD = "kim's own"


def commands():
    """Each of Tercet's own commands, with its options and the names of its other arguments."""
    return {
        name: sorted(
            each
            for action in load_command_class(app, name).create_parser("tercet", name)._actions
            for each in action.option_strings or [action.dest]
        )
        for name, app in sorted(get_commands().items())
        if app.startswith(OURS)
    }


def routes(patterns=None, prefix=""):
    """Each address pattern, with its name and the methods that a REST route answers."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
            continue
        yield f"{prefix}{each.pattern}"
        if getattr(each, "name", None):
            yield f"{prefix}{each.pattern} named {each.name}"
        view = getattr(each.callback, "cls", None)
        for method in ("get", "post", "put", "patch", "delete"):
            if hasattr(view, method):
                yield f"{prefix}{each.pattern} takes {method}"


def addresses():
    sockets = import_string("config.asgi.application").application_mapping["websocket"]
    return sorted({*routes(), *routes(sockets.routes)})


def dotted_paths():
    """Those that a host may have copied into settings of their own."""
    values = [getattr(settings, name) for name in dir(settings) if name.isupper()]
    values.remove(settings.CELERY_BEAT_SCHEDULE)
    found = set(re.findall(rf"'((?:{'|'.join(OURS)})\.[\w.]+)'", repr(values)))
    return sorted(found - {settings.AUTH_USER_MODEL})


def log_in():
    user, client = get_user_model().objects.create_user("kim", password=PASSWORD), Client()
    form = {"login": "kim", "password": PASSWORD}
    assert client.post("/accounts/login/", form, HTTP_HOST="localhost").status_code == 302
    user.refresh_from_db()
    return {
        "secret_key": settings.SECRET_KEY,
        "user": {"id": user.pk, "username": user.username, "password": user.password},
        "session": client.session.model.objects.values("session_key", "session_data").get(
            pk=client.session.session_key
        ),
    }


def queued_tasks():
    """Each task twice: as beat sends it, and as a request does that wants it run at once."""
    current_app.loader.import_default_modules()
    # Beat's messages expire within hours, so they are sent from the future.
    with time_machine.travel("2099-01-01 00:00 +0000"):
        for entry in (beat := Scheduler(current_app)).schedule.values():
            if entry.task.startswith(OURS):
                beat.apply_entry(entry)
                current_app.tasks[entry.task].apply_async(retry=False)
    with redis.Redis.from_url(settings.REDIS_URL, decode_responses=True) as client:
        return {QUEUE: client.lrange(QUEUE, 0, -1)}


def main(backup, redis_url):
    with TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", TERCET_DATA_DIR=folder, REDIS_URL=redis_url
        )
        subprocess.run([Path(sys.executable).with_name("tercet"), "restore", backup], check=True)
        django.setup()
        export = Client().get("/api/v1/games/export/", HTTP_HOST="localhost").getvalue()
        traces = {
            "commands": commands(),
            "addresses": addresses(),
            "dotted_paths": dotted_paths(),
            "log_in": log_in(),
            "queues": queued_tasks(),
        }
    backup.with_suffix(".ndjson.gz").write_bytes(gzip.compress(export))
    backup.with_suffix(".traces.json").write_text(json.dumps(traces, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
