"""A class for tests in process. `api(username)` and `browser(username)` act as its people."""

from accounts.models import User
from tests.support.clients import Caller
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


def class_with_cards(teacher, *names):
    """Makes a class over REST. Returns its address there, and each pupil's card."""
    made = teacher.post("clubs/", {"name": "Year 4 Maple", "kind": "class"})
    assert made.status_code == 201, made.content
    path = f"clubs/{made.json()['id']}/"
    added = teacher.post(f"{path}roster/", "\n".join(["name", *names]).encode())
    assert added.status_code == 200, added.content
    return path, added.json()["added"]


def logged_in(http, card):
    """The pupil whose card this is, as a caller of the API."""
    answer = Caller(http).post("pupils/login/", {"key": card["key"]})
    assert answer.status_code == 200, answer.content
    pupil = answer.json()
    return Caller(http, pupil["token"], pupil["id"], pupil["username"])
