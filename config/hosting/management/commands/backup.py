from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import filesizeformat

from config.common import priority
from config.hosting.backups.site import back_up, contents


class Command(BaseCommand):
    help = "Writes the whole site into one file, even while it runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Such as tercet-backup.zip.")

    def handle(self, *args: Any, **options: Any) -> None:
        if (path := Path(options["file"])).is_dir() or options["file"].endswith(("/", "\\")):
            raise CommandError(f"That is a folder. Name a file, such as {path / 'site.zip'}.")
        priority.lower()
        back_up(path)
        size = filesizeformat(path.stat().st_size)
        self.stdout.write(f"Wrote {contents()} to {path} ({size}).")
        self.stdout.write("Keep it private: it holds the site's secrets.")
