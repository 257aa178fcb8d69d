from typing import Any

from django.core.management import BaseCommand

from config.hosting.startup import prepare_database
from games.ratings import ledger
from games.rules.words import counted


class Command(BaseCommand):
    help = "Works out every rating again from the results of the rated games."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        self.stdout.write(f"Rebuilt {counted(ledger.rebuild(), 'rating')}.")
