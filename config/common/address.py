"""The address at which other people reach this site."""

import os
from typing import Final
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from config.common.network import is_loopback, lan_address

# `serve` stores where it listens: in the variable for its workers, and in the file for commands.
_VARIABLE: Final = "TERCET_SERVING_AT"
_FILE: Final = "address"


def on_every_interface(address: str) -> bool:
    return urlsplit(address).hostname in ("0.0.0.0", "::")  # noqa: S104


def own_address(listening_at: str) -> str:
    """Where to browse on this machine."""
    if on_every_interface(listening_at):
        return f"http://127.0.0.1:{urlsplit(listening_at).port}"
    return listening_at


def shared_address(listening_at: str) -> str:
    """Where to browse from other machines. It is looked up each time, since laptops move."""
    if on_every_interface(listening_at) and (host := lan_address()):
        return f"http://{host}:{urlsplit(listening_at).port}"
    return own_address(listening_at)


def remember_address(address: str) -> None:
    os.environ[_VARIABLE] = address
    (settings.DATA_DIR / _FILE).write_text(address)


def site_address() -> str:
    """The site's address for others, in a link that is made outside any request."""
    file = settings.DATA_DIR / _FILE
    remembered = file.read_text() if file.exists() else "http://127.0.0.1:8000"
    return settings.PUBLIC_URL or shared_address(remembered)


def invitation_address(request: HttpRequest) -> str:
    """The address to give to friends, who cannot use the host's `localhost`."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    own = f"{request.scheme}://{request.get_host()}"
    if not is_local(own) or _VARIABLE not in os.environ:
        return own
    shared = shared_address(os.environ[_VARIABLE])
    return own if is_local(shared) else shared


def is_local(address: str) -> bool:
    """Whether an address works on this machine only."""
    host, _port = split_domain_port(address.partition("://")[2])
    return is_loopback(host) or host == "0.0.0.0"  # noqa: S104
