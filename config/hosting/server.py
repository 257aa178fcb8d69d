"""Runs the site on uvicorn."""

import errno
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from uvicorn.supervisors import ChangeReload, Multiprocess

from config.common import network
from config.realtime.protocol import LeanWebSocket

_BACKLOG = 4096
# Neither of Python's own loops for Windows will do. One stops listening when a client aborts its
# connection (CPython issue 93821), and the other crashes beyond 512 sockets.
_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "auto"


def listen(host: str, port: int) -> socket.socket:
    """Open the port. `serve` does this first, so that it reports a busy port at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except OverflowError:
        raise CommandError(f"{port} is not a port: choose one from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            hint = f"Choose another with --port {port + 1}, or with make run PORT={port + 1}."
            raise CommandError(f"Port {port} is already in use. {hint}") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it, on asyncio's loop, each small answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.set_inheritable(True)
    return listener


def listening_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{network.url_host(host)}:{port}"


def run(listener: socket.socket, *, workers: int = 1, reload_dir: Path | None = None) -> None:
    _allow_many_sockets()
    config = uvicorn.Config(
        "config.asgi:application",
        loop=_LOOP,
        http="config.hosting.request_heads:LimitedHttpProtocol",
        workers=workers,
        reload=reload_dir is not None,
        reload_dirs=[str(reload_dir)] if reload_dir else None,
        reload_includes=["*.py", "*.html"] if reload_dir else None,
        backlog=_BACKLOG,
        lifespan="on",
        log_config=None,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=5,
        # By default, a worker that is slow to start on a busy machine is killed after 5 s.
        timeout_worker_healthcheck=30,
        ws=LeanWebSocket,
        # A frame over 8 KB gets an error message, but one over this size closes the socket.
        ws_max_size=1024 * 1024,
        # Compression would double the memory of each socket.
        ws_per_message_deflate=False,
    )
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        if reload_dir:
            ChangeReload(config, target=server.run, sockets=[listener]).run()
        elif workers > 1:
            # Where the workers put their metrics, so that any of them can serve the sum.
            with TemporaryDirectory(prefix="tercet-metrics-") as folder:
                os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
                Multiprocess(config, sockets=[listener]).run()
        else:
            server.run(sockets=[listener])


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which many systems set as low as 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (65_536, hard, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return
