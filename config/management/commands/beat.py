from config.celery import app
from config.management.commands import worker


class Command(worker.Command):
    help = "Runs Celery's scheduler, for a site with REDIS_URL."

    def run(self) -> None:
        self.stdout.write("Tercet's scheduler is running.")
        self.stdout.flush()
        app.start(["--quiet", "beat"])
