"""The `tercet` command, which is also `manage.py`."""

import io
import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.common.outages import is_outage
from config.hosting.tuning import tune_process


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    tune_process()
    _write_utf8()
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"Tercet {version('tercet')}, on Django {version('django')}\n")
        return
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("TERCET_DEBUG", "on")
    try:
        # Loaded here because Django would bury a bad setting under a traceback.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"tercet: {error}")
    try:
        execute_from_command_line()
    except Exception as error:
        if not is_outage(error) or "--traceback" in sys.argv:
            raise
        reason = str(error).strip().partition("\n")[0]
        sys.exit(f"tercet: The disk, the database or Redis failed: {reason}")


def _write_utf8() -> None:
    """Print in UTF-8. A pipe or a file would get the system's encoding, which lacks letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
