"""Work that follows a commit."""

from collections.abc import Callable
from typing import TypeVarTuple

from django.db import transaction

_Args = TypeVarTuple("_Args")


def after_commit(function: Callable[[*_Args], object], *args: *_Args) -> None:
    """If it fails, that is logged, and costs neither the answer nor whatever else is to follow."""
    # Not a `partial`: Django's log line asks for its name, and raises since it has none.
    transaction.on_commit(lambda: function(*args), robust=True)
