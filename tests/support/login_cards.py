"""A class and its pupils by way of the REST API, in process or on a real server."""

from tests.support.clients import Caller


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
