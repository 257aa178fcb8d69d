"""Every route of the site, as everybody who must not learn about a class's pupils."""

import re

import pytest
from django.urls import path

from tests.support import walking
from tests.support.inprocess import caller
from tests.support.school import PUPILS, REAL_NAMES, STRANGERS_WORD, USERNAMES, School, ok
from tournaments.clubs.models import Role

# By their turn, "teacher" has left the class that they played in, and teaches another.
OUTSIDERS = ("nobody", "guest", STRANGERS_WORD, "teacher", "far-pupil", "staff")
CLASSMATE = list(PUPILS)[1]


def walk(school, who, *, posts=True):
    """By method and address, each answer's status and text."""
    client, answers = school.browser_of(who), {}
    for address in walking.socket_addresses(school.values):
        page = "&page=lobby" if "lobby" in address else ""
        answers["socket", address] = walking.listen(client, f"{address}?chat=1&waiting=1{page}")
    addresses = [*walking.site_addresses(school.values), *school.queries]
    if who != "staff":
        # The admin turns them away before it looks at the rest of its address.
        addresses = [each for each in addresses if not re.match("/admin/.", each)]
    # It is the same for everybody, holds nothing stored, and is slow to make.
    addresses.remove("/api/v1/schema/")
    for address in addresses:
        response = client.get(address)
        answers["GET", address] = response.status_code, (text := walking.body_of(response))
        if any(name in text for name in REAL_NAMES):
            assert "no-store" in response.get("Cache-Control", ""), address
    for address in addresses if posts else ():
        if answers["GET", address][0] == 405 or school.is_of_the_class(address):
            response = client.post(address, {}, "application/json")
            answers["POST", address] = response.status_code, walking.body_of(response)
            if "sessionid" in response.cookies:
                # It may have logged them out, and the rest of the walk would be nobody's.
                client = school.browser_of(who)
    assert {status for status, _ in answers.values()}.isdisjoint({429, 500})
    return answers


def showing(answers, words):
    return {
        (*where, word)
        for where, (_, text) in answers.items()
        for word in words
        if word.lower() in text.lower()
    }


@pytest.mark.long
@pytest.mark.django_db(transaction=True)
def test_a_class_is_seen_only_from_inside(clock, settings):
    settings.RATE_LIMITS = False
    school = School(clock)

    # The walk can fail: it finds all that the teacher may see, by each way in.
    taught = walk(school, "teacher", posts=False)
    assert {word for *_, word in showing(taught, REAL_NAMES)} == set(REAL_NAMES)
    ways = {(method, address.startswith("/api/")) for method, address, _ in showing(taught, PUPILS)}
    assert ways == {("GET", False), ("GET", True), ("socket", False)}
    assert showing(taught, [STRANGERS_WORD])
    named_at = {address for _, address, _ in showing(taught, REAL_NAMES)}
    event = f"/tournaments/{school.values['event_id'][-1]}/"
    assert {each.removeprefix(event) for each in named_at if "/clubs/" not in each} == {
        "/accounts/data/",
        *("", "desk/", "rounds/1/", "standings.csv", "results.csv"),
    }

    inside = walk(school, CLASSMATE, posts=False)
    assert showing(inside, PUPILS)
    assert showing(inside, REAL_NAMES) == set()
    # The API's public lists, and the lobby's socket, answer anybody. No page of a pupil uses them.
    pages = {
        at: told for at, told in inside.items() if not at[1].startswith(("/api/", "/ws/lobby"))
    }
    assert showing(pages, [STRANGERS_WORD]) == set()

    school.other_club.members.create(user_id=school.teacher.id, role=Role.TEACHER)
    ok(
        school.teacher.post(
            f"clubs/{school.club.id}/members/", {"username": caller("successor").name}
        )
    )
    ok(school.teacher.request("DELETE", f"clubs/{school.club.id}/members/teacher/"))
    for who in OUTSIDERS:
        answers = walk(school, who)
        assert showing(answers, USERNAMES + REAL_NAMES) == set(), who
        opened = {
            (method, address, status)
            for (method, address), (status, _) in answers.items()
            if school.is_of_the_class(address)
            # A class's own pages send somebody who is not logged in to the log-in.
            and status not in ((404, 302, 401, 405) if "/clubs/" in address else (404,))
        }
        assert opened == set(), who


def test_a_route_with_an_unknown_parameter_stops_the_walk():
    route = path("kites/<int:kite_id>/", print)
    assert walking.addresses([route], {"kite_id": [7, "x"]}) == ["/kites/7/"]
    for values in ({}, {"kite_id": ["x"]}):
        with pytest.raises(AssertionError, match="kite_id"):
            walking.addresses([route], values)
