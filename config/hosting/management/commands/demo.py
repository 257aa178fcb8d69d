from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.links import password_link
from accounts.models import User
from config.common.address import site_address
from config.hosting import demo
from config.hosting.demo.classroom import TEACHER
from config.hosting.demo.people import PROGRAM
from config.hosting.startup import prepare_database
from games.models import Game
from tournaments.clubs.cards.issuing import printed
from tournaments.clubs.models import Club
from tournaments.models import Tournament


class Command(BaseCommand):
    help = (
        "Fills an empty site with demonstration players, games, dailies, tournaments and a class."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        taken = User.objects.filter(name_key__in=[*demo.PLAYERS, TEACHER, PROGRAM])
        if Game.objects.exists() or Tournament.objects.exists() or taken.exists():
            raise CommandError(
                "This site has been played on, so nothing was added. "
                "Point TERCET_DATA_DIR at a new folder to try the demonstration."
            )
        self.stdout.write("Playing two weeks of games…")
        settings.RATE_LIMITS = False
        star, *others = demo.fill()
        teacher = User.objects.get(username=TEACHER)
        club = Club.objects.taught_by(teacher).get()
        [card] = printed(club.pupils[:1], site_address())
        self.stdout.write(
            f"Made {len(others) + 1} players, a class of {club.pupils.count()}, "
            f"{Game.objects.count()} games and {Tournament.objects.count()} tournaments, "
            "all named “demo”.\n"
            "Start the site with tercet serve.\n"
            f"To be the class’s teacher, open {password_link(teacher)}\n"
            f"To be the pupil {card.name}, open {card.link} or type the key {card.key}\n"
            f"To be {star.username}, open {password_link(star)}"
        )
