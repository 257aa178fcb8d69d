from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from config.hosting import catalogues


class Command(BaseCommand):
    help = "Bring the catalogues in locale/ up to date and compile them. Needs GNU gettext."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "languages", nargs="*", help="Codes such as pt-br. A new one is started. Default: all."
        )

    def handle(self, *args: Any, languages: list[str], **options: Any) -> None:
        for language, statistics in catalogues.update(languages):
            self.stdout.write(f"{language}: {statistics}")
