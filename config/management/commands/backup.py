from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import filesizeformat

from config.backups.site import back_up


class Command(BaseCommand):
    help = "Writes the whole site into one file, even while it runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="Such as tercet-backup.zip.")

    def handle(self, *args: Any, **options: Any) -> None:
        back_up(path := options["file"])
        size = filesizeformat(path.stat().st_size)
        self.stdout.write(f"Wrote {path} ({size}). Keep it private: it holds the site's secrets.")
