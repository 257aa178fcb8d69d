from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.common import address
from config.hosting import server, startup


class Command(BaseCommand):
    help = "Migrates the database, loads the built-in rulesets and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network."
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers", type=int, default=1, help="More than 1 needs PostgreSQL and Redis."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.serve(options["host"], options["port"], workers=options["workers"])

    def serve(
        self, host: str, port: int, *, workers: int = 1, reload_dir: Path | None = None
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not (settings.REDIS_URL and connection.vendor == "postgresql"):
            raise CommandError(
                "Several workers need DATABASE_URL (PostgreSQL) and REDIS_URL. Set both, or leave "
                "out --workers: one serves thousands of players."
            )
        with server.listen(host, port) as listener, startup.as_only_server():
            startup.check_redis()
            startup.prepare_database()
            if not settings.DEBUG:
                startup.prepare_static_files()
            listening_at = server.listening_address(listener)
            address.remember_address(listening_at)
            self.announce(
                address.own_address(listening_at),
                address.site_address(),
                on_every_interface=address.on_every_interface(listening_at),
            )
            server.run(listener, workers=workers, reload_dir=reload_dir)

    def announce(self, own: str, shared: str, *, on_every_interface: bool = False) -> None:
        """Print where to browse: at `own` on this computer, and at `shared` from others."""
        self.stdout.write(self.style.SUCCESS(f"Tercet is running at {own}/"))
        if address.is_local(shared) and on_every_interface:
            self.stdout.write(
                "It cannot see this computer's address on the network, as happens offline, under "
                "WSL and in a container. Pass its port on to it, then open the site at that "
                "address or set TERCET_URL, and invitations will name it."
            )
        elif address.is_local(shared):
            self.stdout.write(
                "Only this computer can reach it. To let in friends on your network, "
                "use make run HOST=0.0.0.0 or tercet serve --host 0.0.0.0."
            )
        elif shared != own:
            self.stdout.write(self.style.SUCCESS(f"Friends can join at {shared}/"))
        if settings.SESSION_COOKIE_SECURE and not settings.TRUSTED_PROXIES:
            self.stdout.write(
                "Give your proxy's address in TERCET_TRUSTED_PROXIES, or all visitors will share "
                "its rate limits."
            )
        if settings.REDIS_URL:
            self.stdout.write("With Redis, also run tercet worker and tercet beat.")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}. Stop it with Ctrl+C.")
        self.stdout.flush()
