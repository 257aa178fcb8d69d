"""Limits on how many there may be of a thing. All but the last are put in place in bulk."""

from functools import partial

from tests.benchmarks.limit_cases import bulk
from tests.benchmarks.limit_cases.scenes import EVENT, SEASON, new_name
from tests.benchmarks.limit_cases.trying import Amount
from tournaments.clubs.models import Member


def count(name, most, fill, last, pages="", **options):
    """`last` prepares the request for one more."""
    return Amount(name, most, lambda scene, _amount: last(scene), fill, pages.split(), **options)


def post(address, body=None, method="POST"):
    return lambda scene: scene.post(address, body, method)


def class_of(scene, size):
    return scene.post("clubs/{classroom}/roster/", "\n".join(bulk.names(size)).encode())


def club_event(scene, size):
    bulk.own_members(scene, size)
    scene.event = scene.made("tournaments/", EVENT | {"club": scene.club})
    usernames = Member.objects.filter(club=scene.club).values_list("user__username", flat=True)
    return scene.post("tournaments/{event}/members/", {"usernames": list(usernames)})


def first_round(kind, **settings):
    def prepare(scene, size):
        scene.event = scene.made("tournaments/", EVENT | {"format": kind} | settings)
        bulk.entries(scene, min(size, 2048))
        if size > 2048:
            return scene.post("tournaments/{event}/entries/", {"name": "Late"})
        return scene.post("tournaments/{event}/rounds/")

    pages = f"{EVENT_PAGES} {AT}bracket/" if "knockout" in kind else EVENT_PAGES
    return Amount(f"entries of a {kind} that starts", 2048, prepare, pages=pages.split())


def next_lesson_round(scene, number):
    body = scene.plan | {"after": number - 1}
    return scene.post("clubs/{classroom}/lessons/{lesson}/rounds/", body)


AT = "/tournaments/{event}/"
EVENT_PAGES = f"{AT} {AT}desk/ {AT}crosstable/ tournaments/{{event}}/standings/"
CLASS_PAGES = "/clubs/{classroom}/ /clubs/{classroom}/cards/ /clubs/{classroom}/progress/"
SEASON_PAGES = "/clubs/{club}/seasons/{season}/ /clubs/{club}/seasons/{season}/table.csv"
JOIN = post("clubs/{club}/members/")

CASES = [
    count("follows", 500, bulk.follows, post("users/{other}/follow/", method="PUT"), "/users/ /"),
    count("blocks", 500, bulk.blocks, post("users/{other}/block/", method="PUT"), "/users/"),
    count(
        "tokens",
        50,
        bulk.tokens,
        lambda s: s.form("/accounts/tokens/", name=new_name(), scopes="read"),
        "/accounts/tokens/",
        says="50 tokens at most",
    ),
    count(
        "rulesets",
        100,
        bulk.rulesets,
        post("rulesets/", {"name": "Mine", "rules": {}}),
        "/rulesets/ rulesets/",
    ),
    count("seats", 100, bulk.seats, lambda s: s.command("join"), "/games/{game}/", says="100 pl"),
    count("bots", 8, bulk.bots, lambda s: s.command("add_bot", level=1), says="8 bots"),
    count(
        "moves of a replay",
        3000,
        bulk.wrong_claims,
        lambda s: s.command("resign"),
        "/games/{game}/replay/ /games/{game}/review/ games/{game}/record/",
        is_limited=False,
    ),
    count("a club's members", 2000, bulk.members, JOIN, "/clubs/{club}/ /clubs/{club}/members/"),
    count("a player's clubs", 100, bulk.memberships, JOIN, "/clubs/ /"),
    count(
        "a club's organisers",
        10,
        bulk.organisers,
        post("clubs/{club}/members/{other}/", {"role": "organiser"}, "PATCH"),
    ),
    count("an organiser's clubs", 20, bulk.clubs, post("clubs/", {"name": "A", "kind": "club"})),
    count(
        "a teacher's classes",
        20,
        bulk.classes,
        post("clubs/", {"name": "A", "kind": "class"}),
        "/classes/",
    ),
    count(
        "a class's teachers",
        10,
        bulk.teachers,
        lambda s: s.post("clubs/{classroom}/members/", {"username": s.other.username}),
    ),
    Amount("a class's pupils", 200, class_of, pages=CLASS_PAGES.split(), far=2048),
    count("a teacher's pupils", 1000, bulk.pupils, lambda s: class_of(s, 1), "/classes/"),
    count(
        "a class's practice",
        20,
        bulk.practice,
        post("clubs/{classroom}/practice/", {"task": "tutorial"}),
        "/clubs/{classroom}/practice/",
    ),
    Amount("a lesson's rounds", 100, next_lesson_round, bulk.lesson_rounds),
    count(
        "an event's organisers",
        20,
        bulk.co_organisers,
        lambda s: s.form(f"{AT}desk/organisers/", username=s.other.username),
        says="20 organisers at most",
    ),
    count("events that repeat", 30, bulk.series, bulk.weekly, "/tournaments/"),
    count(
        "an event's entries",
        2048,
        bulk.entries,
        post("tournaments/{event}/entries/"),
        f"{AT} {AT}desk/ {AT}desk/links/",
    ),
    Amount("members entered at once", 2048, club_event, pages=[f"{AT}desk/members/"]),
    *map(first_round, ("swiss", "round_robin", "knockout", "double_knockout")),
    count(
        "rounds of a Swiss of 512",
        30,
        partial(bulk.rounds, field=512),
        post("tournaments/{event}/rounds/"),
        f"{EVENT_PAGES} {AT}results.csv",
        says="This event is over",
    ),
    count(
        "a club's seasons",
        200,
        bulk.seasons,
        post("clubs/{club}/seasons/", SEASON),
        "/clubs/{club}/ /clubs/{club}/seasons/",
    ),
    count(
        "a season's events",
        120,
        bulk.season_events,
        post("clubs/{club}/seasons/{season}/events/{event}/", method="PUT"),
        f"{SEASON_PAGES} /clubs/{{club}}/players/",
    ),
    count("a member's claims", 10, bulk.claims, post("clubs/{club}/claims/", {"player_id": "p64"})),
]
