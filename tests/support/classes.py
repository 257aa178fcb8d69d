"""A class for tests in process. `api(username)` and `browser(username)` act as its people."""

from accounts.models import User
from tournaments.clubs.models import Club, Kind, Role

PUPILS = {"keen-otter": "Zephyrine Quill", "calm-heron": "Ignatius Wrenfield"}


def a_class(pupils=PUPILS, teacher="teacher", name="Year 4 Maple"):
    """`pupils` has each real name under its username."""
    club = Club.objects.create(kind=Kind.CLASS, name=name)
    club.members.create(user=User.objects.get_or_create(username=teacher)[0], role=Role.TEACHER)
    for username, real_name in pupils.items():
        user = User.objects.create_user(username, classroom=club.id)
        club.members.create(user=user, role=Role.PUPIL, name=real_name)
    return club
