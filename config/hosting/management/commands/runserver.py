from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from config.hosting.management.commands import serve


class Command(serve.Command):
    help = "As serve, for development: debug pages, and a restart whenever the code changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", default="8000", help="PORT or HOST:PORT.")
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        host, _, port = options["address"].rpartition(":")
        if not port.isdecimal():
            raise CommandError(f"{options['address']!r} is neither PORT nor HOST:PORT.")
        reload_dir = None if options["noreload"] else settings.CONFIG_DIR.parent
        self.serve(host.strip("[]") or "127.0.0.1", int(port), reload_dir=reload_dir)
