"""The address at which other people reach this site."""

import os
from typing import Final

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from config.network import is_loopback

# Set by `serve` for its workers. The file is for commands that run beside the server.
_VARIABLE: Final = "TERCET_SERVING_AT"
_FILE: Final = "address"


def remember_address(address: str) -> None:
    os.environ[_VARIABLE] = address
    (settings.DATA_DIR / _FILE).write_text(address)


def site_address() -> str:
    """For links that are made with no request at hand."""
    file = settings.DATA_DIR / _FILE
    remembered = file.read_text() if file.exists() else "http://127.0.0.1:8000"
    return settings.PUBLIC_URL or remembered


def invitation_address(request: HttpRequest) -> str:
    """The address to give to friends, who cannot use the host's `localhost`."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    own = f"{request.scheme}://{request.get_host()}"
    serving_at = os.environ.get(_VARIABLE, own)
    return serving_at if is_local(own) and not is_local(serving_at) else own


def is_local(address: str) -> bool:
    """Whether an address works on this machine only."""
    host, _port = split_domain_port(address.partition("://")[2])
    return is_loopback(host) or host == "0.0.0.0"  # noqa: S104
