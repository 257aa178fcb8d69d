from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.hosting.backups.site import contents, restore


class Command(BaseCommand):
    help = "Fills an empty site, on either database, from a file that tercet backup wrote."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        has_its_key = restore(options["file"])
        self.stdout.write(f"Restored {contents()}.")
        self.stdout.write("Start the server, or restart it if it is running.")
        if not has_its_key:
            self.stdout.write(
                "TERCET_SECRET_KEY is not the backup's key, so everybody is logged out and guests "
                "lose their games. To keep them, unset it: the backup's is now in the data folder."
            )
