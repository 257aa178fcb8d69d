from celery import current_app

from config.hosting.management.commands import worker


class Command(worker.Command):
    help = "Runs Celery's scheduler, for a site with REDIS_URL."

    def run(self) -> None:
        self.stdout.write("Tercet's scheduler is running.")
        self.stdout.flush()
        current_app.start(["--quiet", "beat"])
