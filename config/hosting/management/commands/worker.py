import os
from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.hosting import startup


class Command(BaseCommand):
    help = "Runs Celery's worker, for a site with REDIS_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("This needs REDIS_URL. Without Redis, tercet serve runs it itself.")
        startup.check_redis()
        startup.prepare_database()
        # The server runs Django's checks. Here they would only import every view.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        self.run()

    def run(self) -> None:
        self.stdout.write("Tercet's worker is running.")
        self.stdout.flush()
        # Threads, so that a slow mail server holds up no tournament.
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        current_app.start(["--quiet", "worker", "--pool=threads", "--concurrency=4", *alone])
