from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.links import password_link
from accounts.models import User
from config.hosting import demo
from config.hosting.startup import prepare_database
from games.models import Game
from tournaments.models import Tournament


class Command(BaseCommand):
    help = "Fills an empty site with demonstration players, games, dailies and tournaments."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        taken = User.objects.filter(name_key__in=demo.PLAYERS)
        if Game.objects.exists() or Tournament.objects.exists() or taken.exists():
            raise CommandError(
                "This site has been played on, so nothing was added. "
                "Point TERCET_DATA_DIR at a new folder to try the demonstration."
            )
        self.stdout.write("Playing two weeks of games…")
        settings.RATE_LIMITS = False
        star, *others = demo.fill()
        self.stdout.write(
            f"Made {len(others) + 1} players, {Game.objects.count()} games and "
            f"{Tournament.objects.count()} tournaments, all named “demo”.\n"
            f"Start the site with tercet serve. To be {star.username}, open {password_link(star)}"
        )
