"""Turns REDIS_URL into Celery's settings. Celery would read some URLs differently from redis-py."""

from typing import Any
from urllib.parse import quote

from redis.connection import parse_url

from config.common.network import url_host


def options_of(url: str) -> dict[str, Any]:
    """The URL's parts, with defaults. Raises `ValueError` for an option of the wrong type."""
    given: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    return {"host": "localhost", "port": 6379, "db": 0, "username": "", "password": ""} | given


def broker_url(url: str) -> str:
    options = options_of(url)
    login = f"{quote(options['username'], safe='')}:{quote(options['password'], safe='')}"
    if "path" in options:
        return f"redis+socket://{login}@{quote(options['path'])}?virtual_host={options['db']}"
    return f"redis://{login}@{url_host(options['host'])}:{options['port']}/{options['db']}"


def broker_tls(url: str) -> dict[str, Any] | None:
    """Celery's TLS options for a `rediss:` URL. By default it would check no certificate."""
    if not url.lower().startswith("rediss:"):
        return None
    given = {name: value for name, value in options_of(url).items() if name.startswith("ssl_")}
    return {"ssl_cert_reqs": "required"} | given
