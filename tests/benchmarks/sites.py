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
def site(mode):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tercet-bench-")))
        options = {}
        if mode == "scaled":
            database = stack.enter_context(services.postgres()).new_database()
            redis = stack.enter_context(services.redis()).new_database()
            env = {"DATABASE_URL": database, "REDIS_URL": redis}
            options = {"env": env, "workers": 2, "celery": True}
        elif mode == "floor":
            program = [sys.executable, Path(__file__).with_name("floor.py")]
            options = {"command": lambda port: [*program, str(port)]}
        yield stack.enter_context(Server(folder, **options))


def fill(server, function, *numbers):
    """Calls `module.function` of this folder, in a process that has the server's settings."""
    module = function.partition(".")[0]
    env = environment(server.folder, DJANGO_SETTINGS_MODULE="config.settings", **server.env)
    code = f"from tests.benchmarks import {module}; print(json.dumps({function}(*{numbers})))"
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
