"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Barrier

import psycopg


class MissingProgramError(Exception):
    pass


def find_program(*names, package, folders=()):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgramError(f"{names[0]} is missing. On Debian: apt-get install {package}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=20, every=0.05):
    """Returns the condition's first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"Still not true after {seconds} s: {condition}"
        time.sleep(every)
    return value


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Postgres:
    url: str
    start: Callable
    stop: Callable

    def new_database(self, copy_of="template1"):
        name, template = f"site_{uuid.uuid4().hex}", copy_of.rpartition("/")[2]
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url}/{name}"

    def drop_connections(self, url):
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as admin:
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
                [url.rpartition("/")[2]],
            )


@contextmanager
def postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = Path(find_program("initdb", package="postgresql", folders=debian)).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="tercet-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "tercet", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c max_connections=200"
        server = Postgres(
            f"postgres://tercet@127.0.0.1:{port}",
            start=partial(run, "pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start"),
            # As in a crash.
            stop=partial(run, "pg_ctl", "-m", "immediate", "-w", "stop"),
        )
        server.start()
        try:
            yield server
        finally:
            server.stop()


class Redis:
    def __init__(self, *options):
        self.options = options
        self.program = find_program("redis-server", package="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.databases = 0

    def start(self):
        options = f"--bind 127.0.0.1 --port {self.port} --databases 1000".split()
        command = [self.program, *options, "--save", "", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def new_database(self):
        self.databases += 1
        return f"{self.url}/{self.databases}"


@contextmanager
def redis(*options):
    (server := Redis(*options)).start()
    try:
        yield server
    finally:
        server.stop()
