"""A real `tercet serve`, in a process group of its own."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import httpx
import psutil
import pytest

from tests.support.clients import PASSWORD, Caller, FormClient
from tests.support.services import free_port, is_listening, wait_until

# For a test with a real server, where the database and Redis play no part.
in_default_mode_only = pytest.mark.parametrize("mode", ["sqlite"], indirect=True)

TERCET = Path(sys.executable).with_name("tercet")


def environment(folder, **variables):
    ours = ("TERCET_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return (
        inherited
        | {"TERCET_DATA_DIR": str(folder), "TERCET_RATE_LIMITS": "off", "TERCET_MIN_SET_MS": "0"}
        | variables
    )


def tercet(folder, *arguments, **variables):
    return subprocess.run(
        [TERCET, *arguments],
        env=environment(folder, **variables),
        capture_output=True,
        text=True,
        timeout=120,
    )


@cache
def _prepared_site():
    """The files that a first start leaves: the migrated database, and the static files."""
    prepare = "from config.hosting.startup import *; prepare_database(); prepare_static_files()"
    with TemporaryDirectory() as folder:
        assert tercet(folder, "shell", "-c", prepare).returncode == 0
        paths = Path(folder, "tercet.sqlite3"), *Path(folder, "static").rglob("*")
        return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


def _copy_prepared(name, folder):
    if not (folder / name).exists():
        for path, content in _prepared_site().items():
            if path.is_relative_to(name):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content)


def skip_migrating(folder):
    """Migrations are half of a first start, so a new site gets a copy of their result."""
    _copy_prepared("tercet.sqlite3", folder)


class Server:
    def __init__(
        self,
        folder,
        *,
        env=None,
        workers=1,
        host="127.0.0.1",
        command=None,
        celery=False,
        first_start=False,
    ):
        self.folder = folder
        self.env = env or {}
        if not first_start:
            _copy_prepared("static", folder)
            if "DATABASE_URL" not in self.env:
                skip_migrating(folder)
        self._adduser, self._adduser_turn = None, Lock()
        self.celery = celery
        self.beside = []
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = folder / "server.log"
        self.command = (
            command(self.port)
            if command
            else [TERCET, "serve", f"--host={host}", f"--port={self.port}", f"--workers={workers}"]
        )
        self.http = httpx.Client(
            base_url=self.url, timeout=30, trust_env=False, headers={"Connection": "close"}
        )

    def __enter__(self):
        self.start()
        for command in ("worker", "beat") if self.celery else ():
            self.start_beside(command)
        return self

    def __exit__(self, *error):
        for process in self.beside:
            process.kill()
            process.wait()
        if self._adduser:
            self._adduser.communicate(timeout=30)
        self.stop()
        self.http.close()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def workers(self):
        """The processes that hold its sockets."""
        main = psutil.Process(self.process.pid)
        return [each for each in main.children() if "spawn_main" in str(each.cmdline())] or [main]

    def start(self):
        self.process = self._launch(self.command)
        wait_until(self.is_ready, 180)

    def start_beside(self, command):
        self.beside.append(self._launch([TERCET, command]))
        return self.beside[-1]

    def _launch(self, command):
        with self.log_path.open("a") as log:
            return subprocess.Popen(
                command,
                env=environment(self.folder, **self.env),
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def is_ready(self):
        assert self.process.poll() is None, self.log
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").status_code == 200

    def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, how)
        self.process.wait(30)
        wait_until(lambda: not is_listening(self.port))

    def kill(self):
        self.stop(signal.SIGKILL)

    def run(self, *arguments):
        """Runs a command beside the server, and returns what it prints."""
        done = tercet(self.folder, *arguments, **self.env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def adduser(self, *arguments):
        """Like `run("adduser", ...)`, but all calls share one process."""
        with self._adduser_turn:
            self._adduser = self._adduser or subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("adduser_loop.py")],
                env=environment(self.folder, DJANGO_SETTINGS_MODULE="config.settings", **self.env),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            print(json.dumps(arguments), file=self._adduser.stdin, flush=True)
            answer = json.loads(self._adduser.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["printed"]

    def nobody(self):
        return Caller(self.http)

    def guest(self):
        guest = self.http.post("/api/v1/guests/").json()
        return Caller(self.http, guest["token"], guest["id"], guest["username"])

    def players(self, *names, flags=()):
        """Registered ones, whose tokens have every scope."""
        tokens = self.adduser(*names, *flags, "--token").split()[1::2]
        callers = [
            Caller(self.http, token, name=name) for name, token in zip(names, tokens, strict=True)
        ]
        for caller in callers:
            caller.id = caller.get("me/").json()["id"]
        return callers

    def browser(self, name=None, *flags):
        """A client with cookies, logged in to a new account if there is a `name`."""
        client = FormClient(base_url=self.url, trust_env=False, follow_redirects=True, timeout=30)
        if name:
            form = client.get(self.adduser(name, *flags).split()[1])
            client.submit(form.url, password1=PASSWORD, password2=PASSWORD)
        return client

    def browser_guest(self):
        """A guest with cookies instead of a token."""
        with self.browser() as browser:
            browser.submit("/games/", ruleset="classic", company="friends")
            return browser.caller()

    def guests(self, count):
        return [self.guest() for _ in range(count)]


class SkippingServer(Server):
    """A server whose clocks the test can move ahead, with all the timers that hang on them."""

    # Short enough that a ping is answered, and a query ends, before its time-out comes.
    STEP_SECONDS = 3

    def __init__(self, folder, env=()):
        skipping = {
            "PYTHONPATH": str(Path(__file__).with_name("skipping_clock")),
            "CLOCK_STEP_SECONDS": str(self.STEP_SECONDS),
        }
        super().__init__(folder, env=dict(env) | skipping)

    def skip(self, seconds):
        for _ in range(math.ceil(seconds / self.STEP_SECONDS)):
            self.process.send_signal(signal.SIGUSR1)
            # The sweeper wakes the server's loop ten times a second, and due timers then fire.
            time.sleep(0.2)
