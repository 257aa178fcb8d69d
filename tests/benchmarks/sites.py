"""The servers that are measured."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.benchmarks.players import Table
from tests.support import services
from tests.support.server import Server, environment

ROOT = Path(__file__).parents[2]


@contextmanager
def site(mode, **env):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tercet-bench-")))
        options, postgres, redis = {}, None, None
        if mode == "scaled":
            postgres = stack.enter_context(services.postgres())
            redis = stack.enter_context(services.redis())
            env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.new_database()}
            options = {"workers": 2, "celery": True}
        elif mode == "floor":
            program = [sys.executable, Path(__file__).with_name("floor.py")]
            options = {"command": lambda port: [*program, str(port)]}
        server = stack.enter_context(Server(folder, env=env, **options))
        server.postgres, server.redis = postgres, redis
        yield server


def fill(server, function, *numbers):
    """Calls `module.function` of this folder, in a process that has the server's settings."""
    name = f"tests.benchmarks.{function}"
    env = environment(server.folder, DJANGO_SETTINGS_MODULE="config.settings", **server.env)
    code = f"import {name.rpartition('.')[0]}; print(json.dumps({name}(*{numbers})))"
    program = [sys.executable, "-c", f"import django, json; django.setup(); {code}"]
    answer = subprocess.check_output(program, env=env, cwd=ROOT)
    # Or the server's first flushes would wait for all of this.
    os.sync()
    # A rated game is dealt after a countdown.
    time.sleep(3)
    return json.loads(answer)


def lay_tables(server, count, *, seats=4, games_each=1, rated=False):
    return [
        Table(server.url, **each)
        for each in fill(server, "filling.deal", count, seats, games_each, rated)
    ]


def memory(server):
    """Resident, in bytes, of all its web workers."""
    return sum(worker.memory_info().rss for worker in server.workers)
