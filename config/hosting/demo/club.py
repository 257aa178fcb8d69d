"""A public club with two organisers, some talk, and events to come, one of them weekly."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.chat.saying import say
from config.hosting.demo.stage import Stage
from tournaments.clubs import events
from tournaments.clubs.clubhouse import lifecycle, membership
from tournaments.clubs.clubhouse.chat import ClubChat
from tournaments.clubs.models import Club, Role


def found(stage: Stage) -> Club:
    founder, deputy, *others, _outsider = stage.users
    description = "We play once a week, online or at the library. Beginners are welcome."
    club = lifecycle.found(
        founder, "Demo: Riverside club", description=description, needs_code=False
    )
    for user in (deputy, *others):
        membership.join(club, user)
    membership.set_role(club, deputy, Role.ORGANISER, by=founder)
    start = timezone.now() + timedelta(3)
    night = {"name": "Demo: Riverside knockout", "ruleset": "classic", "format": "knockout"}
    events.create(club, deputy, night | {"starts_at": start}, [each.username for each in others])
    evening = timezone.localtime(start + timedelta(2)).replace(
        hour=19, minute=30, second=0, microsecond=0
    )
    weekly = {"name": "Demo: weekly Swiss #1", "ruleset": "classic", "repeat": "weekly"}
    events.create(club, founder, weekly | {"starts_at": evening, "time_zone": settings.TIME_ZONE})
    chat = ClubChat(club.id)
    say(deputy, chat, text="The next one is a knockout, for a change.")
    say(others[0], chat, text="May I bring a friend?")
    say(founder, chat, text="Of course. Send them the event’s link.")
    return club
