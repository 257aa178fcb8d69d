"""What any release left with its hosts and users still works. See `releases/traces.py`."""

import gzip
import json
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone
from redis import Redis

from accounts.models import User
from tests.hosting.releases import traces
from tests.support.server import environment, skip_migrating
from tests.support.services import wait_until

RELEASES = Path(__file__).with_name("releases")
VERSIONS = [path.stem for path in sorted(RELEASES.glob("*.zip"))]

# `tercet worker`, which also writes down how each task has ended.
WATCHED_WORKER = """
from celery.signals import task_postrun
from config.cli import main

@task_postrun.connect
def note(task_id, state, **kwargs):
    with open("ended", "a") as file:
        file.write(f"{task_id} {state}\\n")

main()
"""

pytestmark = pytest.mark.parametrize("version", VERSIONS)


@pytest.fixture
def then(version):
    return json.loads((RELEASES / f"{version}.traces.json").read_text())


def messages_in(then):
    return [json.loads(each)["headers"] for queue in then["queues"].values() for each in queue]


def test_every_command_takes_the_arguments_that_it_took(then):
    now = traces.commands()
    assert "--workers" in then["commands"]["serve"]
    for name, arguments in then["commands"].items():
        assert set(arguments) <= set(now[name]), name


def one_for_each_app(addresses):
    """The admin has a single pattern for the pages of all its apps, and they may grow in number."""
    for address in addresses:
        apps = re.search(r"(?<=\(\?P<app_label>)[\w|]+", address)
        for app in apps[0].split("|") if apps else ():
            yield address.replace(apps[0], app)
        if not apps:
            yield address


def lasting(addresses):
    """Without the fingerprint of the scripts and translations, which changes with them.

    A pattern for any fingerprint is among the addresses, and serves those of older pages.
    """
    unprinted = (re.sub(r"/[0-9a-f]{10}/", "/FINGERPRINT/", each) for each in addresses)
    return set(one_for_each_app(unprinted))


def test_every_page_route_and_socket_has_its_address_name_and_methods(then):
    assert {"api/v1/games/ takes post", "ws/lobby/"} <= set(then["addresses"])
    assert lasting(then["addresses"]) - lasting(traces.addresses()) == set()


def test_every_dotted_path_of_its_settings_still_leads_somewhere(then):
    assert "config.asgi.application" in then["dotted_paths"]
    for path in [*then["dotted_paths"], "config.celery.app", "config.cli.main"]:
        assert resolve_name(path), path


def test_its_exported_records_are_true(version, tmp_path, capsys):
    export = gzip.decompress((RELEASES / f"{version}.ndjson.gz").read_bytes())
    (file := tmp_path / "games.ndjson").write_bytes(export)
    call_command("verify", file)
    assert capsys.readouterr().out == f"{len(export.splitlines())} records checked: all true.\n"


def test_whoever_was_logged_in_still_is_and_their_password_works(then, db, client, settings):
    stored = then["log_in"]
    settings.SECRET_KEY = stored["secret_key"]
    user = User.objects.create(**stored["user"])
    session = Session.objects.create(**stored["session"], expire_date=timezone.now() + timedelta(1))
    client.cookies[settings.SESSION_COOKIE_NAME] = session.pk
    assert client.get("/api/v1/me/").json()["username"] == user.username
    assert user.check_password(traces.PASSWORD)


def test_its_tasks_are_still_scheduled(then, settings):
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {message["task"] for message in messages_in(then)} <= scheduled


def test_the_tasks_that_it_queued_are_run_by_todays_worker(then, redis, tmp_path):
    url, messages = redis.new_database(), messages_in(then)
    assert len({message["task"] for message in messages}) >= 6
    with Redis.from_url(url) as client:
        for queue, queued in then["queues"].items():
            client.rpush(queue, *queued)
    skip_migrating(tmp_path)
    (ended := tmp_path / "ended").touch()
    command = [sys.executable, "-c", WATCHED_WORKER, "worker"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(tmp_path, REDIS_URL=url)
    ) as worker:
        try:
            wait_until(lambda: ended.read_text().count("\n") >= len(messages), 90)
        finally:
            worker.kill()
    states = dict(map(str.split, ended.read_text().splitlines()))
    assert states == {message["id"]: "SUCCESS" for message in messages}
