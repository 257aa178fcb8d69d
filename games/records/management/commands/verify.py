import sys
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from games.records.files import Unreadable, records_in
from games.rules.record import ReplayError
from games.rules.verify import verify
from games.rules.words import counted, quoted

PROGRESS_EVERY = 1000
PROGRESS_SECONDS = 2


class Command(BaseCommand):
    help = "Replays the game records in a JSON or NDJSON file. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Or - for standard input.")

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        name, count, false, shown_at = options["file"], 0, 0, time.monotonic()
        try:
            with open(sys.stdin.fileno() if name == "-" else name, "rb") as file:  # noqa: PTH123
                for count, (line, record) in enumerate(records_in(file), start=1):
                    if fault := _fault(line, record):
                        false += 1
                        self.stdout.write(fault)
                    if (
                        count % PROGRESS_EVERY == 0
                        or time.monotonic() > shown_at + PROGRESS_SECONDS
                    ):
                        shown_at = time.monotonic()
                        self.stderr.write(f"{count:,} checked so far…", str)
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
        if not count:
            raise CommandError(f"There is no record in {name}.")
        if false:
            raise CommandError(f"{false:,} of {counted(count, 'record')} did not hold.")
        self.stdout.write(f"{counted(count, 'record')} checked: all true.")


def _fault(line: int, record: Any) -> str | None:
    if isinstance(record, Unreadable):
        return f"Line {line}: {record.reason}"
    try:
        verify(record)
    except ReplayError as error:
        game = (
            f", game {quoted(record['id'])}" if isinstance(record, dict) and "id" in record else ""
        )
        return f"Line {line}{game}{f', move {error.move}' if error.move else ''}: {error}"
    return None
