"""A real `tercet serve`, in a process group of its own."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.clients import Caller
from tests.support.services import free_port, is_listening, wait_until

TERCET = Path(sys.executable).with_name("tercet")


def environment(folder, **variables):
    ours = ("TERCET_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"TERCET_DATA_DIR": str(folder), "TERCET_RATE_LIMITS": "off"} | variables


def tercet(folder, *arguments, **variables):
    return subprocess.run(
        [TERCET, *arguments],
        env=environment(folder, **variables),
        capture_output=True,
        text=True,
        timeout=120,
    )


class Server:
    def __init__(self, folder, *, env=None, workers=1, host="127.0.0.1", command=None):
        self.folder = folder
        self.env = env or {}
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
        return self

    def __exit__(self, *error):
        self.stop()
        self.http.close()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                env=environment(self.folder, **self.env),
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_until(self._is_ready, 180)

    def _is_ready(self):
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

    def nobody(self):
        return Caller(self.http)

    def guest(self):
        guest = self.http.post("/api/v1/guests/").json()
        return Caller(self.http, guest["token"], guest["id"], guest["username"])

    def browser_guest(self):
        """A guest with cookies instead of a token."""
        with httpx.Client(base_url=self.url, trust_env=False) as browser:
            browser.get("/")
            browser.headers["X-CSRFToken"] = token = browser.cookies["csrftoken"]
            browser.post("/games/", data={"ruleset": "classic", "company": "friends"})
            me = browser.get("/api/v1/me/").json()
            cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
        caller = Caller(self.http, None, me["id"], me["name"])
        caller.headers = {"Cookie": cookies, "Origin": self.url, "X-CSRFToken": token}
        return caller

    def guests(self, count):
        return [self.guest() for _ in range(count)]
