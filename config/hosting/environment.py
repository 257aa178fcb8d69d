"""Reads the environment. A bad value raises `ImproperlyConfigured` with one clear line."""

import ipaddress
import os
import re
import secrets
from datetime import time
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from config.common.redis_url import options_of


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = _text(name).lower()
    if value in ("on", "true", "yes", "1"):
        return True
    if value in ("off", "false", "no", "0"):
        return False
    if value:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return default


def one_of(name: str, default: str, *others: str) -> str:
    value = _text(name).lower() or default
    if value not in (choices := (default, *others)):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def whole_number(name: str, *, default: int) -> int:
    value = _text(name) or str(default)
    if not (value.isascii() and value.isdecimal() and len(value) < 10):
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def milliseconds(name: str, *, default: int, most: int) -> int:
    if (value := whole_number(name, default=default)) > most:
        raise ImproperlyConfigured(f"{name} must be from 0 to {most} milliseconds, not {value}.")
    return value


def minutes(name: str, *, default: int) -> int:
    if not 1 <= (value := whole_number(name, default=default)) <= 720:
        raise ImproperlyConfigured(f"{name} must be from 1 to 720 minutes, not {value}.")
    return value


def weekly_time(name: str) -> tuple[set[int], time] | None:
    """The weekdays, with Monday as 0, and the time on each."""
    if (value := _text(name).lower()) in ("", "off"):
        return None
    week = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    *days, at = re.split(r"[\s,]+", value)
    clock = re.fullmatch("([01]?[0-9]|2[0-3]):([0-5][0-9])", at)
    if not (clock and set(days) <= set(week)):
        message = f"{name} must be off, or look like 20:00 or tue,fri 20:00, not {value!r}."
        raise ImproperlyConfigured(message)
    return {week.index(day) for day in days or week}, time(int(clock[1]), int(clock[2]))


def time_zone() -> str:
    name = _text("TERCET_TIME_ZONE") or "UTC"
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        message = f"TERCET_TIME_ZONE must be a zone such as Europe/Paris, not {name!r}."
        raise ImproperlyConfigured(message) from None
    return name


def language(offered: list[str]) -> str:
    code = _text("TERCET_LANGUAGE") or "en"
    if (tidy := code.lower().replace("_", "-")) not in offered:
        message = f"TERCET_LANGUAGE must be one of {', '.join(offered)}, not {code!r}."
        raise ImproperlyConfigured(message)
    return tidy


def data_dir() -> Path:
    path = Path(_text("TERCET_DATA_DIR") or user_data_path("tercet", appauthor=False))
    path = path.expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"TERCET_DATA_DIR: cannot make the folder {path}: {error.strerror}."
        raise ImproperlyConfigured(message) from None
    if not os.access(path, os.W_OK):
        raise ImproperlyConfigured(f"TERCET_DATA_DIR: cannot write in {path}.")
    return path


def secret_key(folder: Path) -> str:
    if given := _text("TERCET_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.stat().st_size:
                path.write_text(secrets.token_urlsafe(48))
            return path.read_text().strip()
    except OSError as error:
        message = f"TERCET_DATA_DIR: cannot keep the secret key in {folder}: {error.strerror}."
        raise ImproperlyConfigured(message) from None


def keep_secret_key(folder: Path, key: str) -> None:
    with FileLock(folder / "secret-key.lock"):
        (path := folder / "secret-key").touch(mode=0o600)
        path.write_text(key)


def contact() -> str:
    return _text("TERCET_CONTACT")


def metrics_token() -> str:
    return _text("TERCET_METRICS_TOKEN")


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (value := _text(name)):
        return None
    try:
        url = urlsplit(value)
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    # The value is not repeated, since it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def public_url() -> SplitResult | None:
    url = _url("TERCET_URL", ("http", "https"), "https://set.example.org")
    if url is None:
        return None
    if not url.hostname or url.username or url.path.strip("/") or url.query or url.fragment:
        message = "TERCET_URL must be a scheme and a host only, like https://set.example.org."
        raise ImproperlyConfigured(message)
    # As browsers write an origin: in lower case, and without the scheme's own port.
    default_port = ":443" if url.scheme == "https" else ":80"
    return url._replace(netloc=url.netloc.lower().removesuffix(default_port), path="")


def redis_url() -> str | None:
    example = "redis://localhost:6379/0"
    if (url := _url("REDIS_URL", ("redis", "rediss", "unix"), example)) is None:
        return None
    # redis-py would take a mistyped number for database 0, which may be another site's.
    if not re.fullmatch("/.+" if url.scheme == "unix" else "[/0-9]*", url.path):
        raise ImproperlyConfigured(f"REDIS_URL must look like {example} or unix:///path?db=0.")
    try:
        options_of(_text("REDIS_URL"))
    except ValueError as error:
        raise ImproperlyConfigured(f"REDIS_URL: {error}") from None
    return _text("REDIS_URL")


def mail_server() -> dict[str, Any]:
    """The SMTP backend's arguments, or {} if the site sends no mail."""
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    example = "smtp+tls://user:password@mail.example.org"
    if (url := _url("TERCET_EMAIL_URL", tuple(ports), example)) is None:
        return {}
    if not url.hostname:
        raise ImproperlyConfigured(f"TERCET_EMAIL_URL must name a host, like {example}.")
    return {
        "host": url.hostname,
        "port": url.port or ports[url.scheme],
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp+tls",
        "use_ssl": url.scheme == "smtp+ssl",
    }


def mail_sender(host: str) -> str:
    sender = _text("TERCET_EMAIL_FROM") or f"Tercet <tercet@{host}>"
    if "@" not in parseaddr(sender)[1] or not sender.isprintable():
        raise ImproperlyConfigured(f"TERCET_EMAIL_FROM must be an e-mail address, not {sender!r}.")
    return sender


def trusted_proxies() -> list[str]:
    proxies = _text("TERCET_TRUSTED_PROXIES").replace(",", " ").split()
    for proxy in proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            message = f"TERCET_TRUSTED_PROXIES must list addresses or networks, not {proxy!r}."
            raise ImproperlyConfigured(message) from None
    return proxies


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost/tercet"
    url = _url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
    config: dict[str, Any] = (
        environ.Env.db_url_config(_text("DATABASE_URL"))
        if url
        else {"NAME": folder / "tercet.sqlite3"}
    )
    if url and config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(f"DATABASE_URL must name a database, like {example}.")
    if url and url.scheme != "sqlite":
        config["ENGINE"] = "config.hosting.postgresql"
        # The pool waits twice as long after each failure to reconnect, until it gives up and
        # starts afresh. By default, it could be minutes late after a long outage.
        pool = {"min_size": 2, "max_size": 20, "timeout": 10, "reconnect_timeout": 5}
        options: dict[str, Any] = {"connect_timeout": 5, "pool": pool, "prepare_threshold": 2}
    else:
        config["ENGINE"] = "config.hosting.sqlite"
        options = {
            # An answered move must survive a power cut. Without `fullfsync`, macOS leaves it in
            # the drive's cache; other systems ignore that pragma.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A transaction must never find the write lock taken halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        }
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}
