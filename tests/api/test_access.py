"""Every route, as each kind of caller. A route that is missing here fails the test."""

import pytest
from django.db import transaction
from django.urls import get_resolver

from games.daily.tasks import keep_the_calendar
from tests.support.cards import first_set
from tests.support.classes import a_class
from tests.support.clients import Caller, command
from tests.support.clubs import Clubhouse
from tests.support.events import Desk
from tests.support.inprocess import DjangoHttp
from tests.support.seasons import League

CALLERS = ("nobody", "guest", "other", "owner", "owner without scopes")

PUBLIC = (200, 200, 200, 200, 200)
ANY_PLAYER = (401, 200, 200, 200, 403)
OWNER = (401, 403, 403, 200, 403)
STAFF = (401, 403, 403, 403, 403)
PARTY = (401, 404, 404, 200, 403)
IN_A_DRILL = (401, 409, 409, 200, 403)


def only(statuses, success):
    return tuple(success if status == 200 else status for status in statuses)


EVENT = "tournaments/{event}/"
CLUB = "clubs/{club}/"
CLASS, PUPIL = "clubs/{class}/", "clubs/{class}/members/{pupil}/"
LESSON = CLASS + "lessons/{lesson}/"
PLAN = {"ruleset": "tiny", "table_size": 1, "pupils": ["keen-otter"]}
TEACHER = (404, 404, 404, 200, 403)
# To a token that may not read, a pupil does not exist.
PUPILS_TEACHER = (404, 404, 404, 200, 404)
LEAGUE, SEASON = "clubs/{league}/", "clubs/{league}/seasons/{season}/"
ROUTES = [
    ("POST", "guests/", None, only(PUBLIC, 201)),
    ("GET", "me/", None, ANY_PLAYER),
    ("GET", "me/preferences/", None, ANY_PLAYER),
    ("POST", "me/automate/", None, (401, 403, 200, 200, 403)),
    ("GET", "me/following/", None, ANY_PLAYER),
    ("GET", "me/blocked/", None, ANY_PLAYER),
    ("GET", "daily/calendar/2031-03/", None, ANY_PLAYER),
    ("GET", "daily/puzzle/2031-03-04/following/", None, ANY_PLAYER),
    ("GET", "daily/puzzle/2031-03-04/times/", None, PUBLIC),
    *(("PUT", f"users/owner/{x}/", None, (401, 204, 204, 400, 403)) for x in ("follow", "block")),
    *(("DELETE", f"users/owner/{x}/", None, only(ANY_PLAYER, 204)) for x in ("follow", "block")),
    ("PATCH", "me/preferences/", {"sound": False}, ANY_PLAYER),
    *(
        ("GET", path, None, PUBLIC)
        for path in """
            schema/ schema/record/ lobby/ games/ games/export/ games/{over}/ games/{over}/record/
            rulesets/ rulesets/{slug}/ rankings/classic/ rankings/classic/solo/ users/owner/
            users/owner/results/ users/owner/ratings/classic/ users/owner/dailies/
            users/owner/tournaments/ daily/ daily/puzzle/ daily/puzzle/2031-03-04/
            daily/puzzle/2031-03-04/ranking/ daily/puzzle/month/2031-03/ tournaments/
            users/owner/blind-spots/ site/ users/?search=o rankings/together/teams/
            drills/ drills/rush/ programs/
            games/{over}/positions/ games/{over}/review/ users/owner/table-games/
        """.split()
    ),
    *(
        ("GET", EVENT + path, None, PUBLIC)
        for path in ("", "entries/", "rounds/", "standings/", "bracket/", "export/")
    ),
    ("GET", EVENT + "members/", None, OWNER),
    ("POST", EVENT + "members/", {"usernames": []}, only(OWNER, 201)),
    ("POST", "games/", {"ruleset": "classic"}, only(ANY_PLAYER, 201)),
    ("PATCH", "games/{room}/", {"private": True}, OWNER),
    ("POST", "games/{room}/commands/", command("join"), ANY_PLAYER),
    ("POST", "reports/", {"username": "pest", "reason": "Rude"}, only(ANY_PLAYER, 201)),
    *(("GET", path, None, STAFF) for path in ("reports/", "reports/log/")),
    ("POST", "reports/1/decision/", {"measure": "dismiss"}, STAFF),
    ("POST", "reports/log/1/lift/", None, STAFF),
    ("GET", "suspicions/", None, STAFF),
    ("POST", "suspicions/1/ruling/", {"ruling": "clear"}, STAFF),
    *(
        route
        for chat, said in (("games/{room}/chat/", "{said[0]}/"), (EVENT + "chat/", "{said[1]}/"))
        for route in (
            ("GET", chat, None, PUBLIC),
            ("POST", chat, {"preset": "hello"}, only(ANY_PLAYER, 201)),
            ("DELETE", chat + said, None, only(OWNER, 204)),
            ("PUT", chat + "mutes/pest/", None, only(OWNER, 204)),
            ("DELETE", chat + "mutes/pest/", None, only(OWNER, 204)),
        )
    ),
    ("POST", "games/{over}/again/", None, OWNER),
    ("GET", "challenges/", None, ANY_PLAYER),
    ("POST", "challenges/", {"to": "rival", "ruleset": "classic"}, only(ANY_PLAYER, 201)),
    ("GET", "challenges/{sent}/", None, PARTY),
    ("DELETE", "challenges/{sent}/", None, only(PARTY, 204)),
    ("POST", "challenges/{received}/accept/", None, PARTY),
    ("POST", "challenges/{received}/decline/", None, PARTY),
    ("POST", "queue/classic/", None, (401, 403, 200, 200, 403)),
    ("DELETE", "queue/classic/", None, only(ANY_PLAYER, 204)),
    ("GET", "games/{over}/sitting/", None, OWNER),
    ("GET", "games/{over}/ratings/", None, PUBLIC),
    ("GET", "games/{room}/turned/", None, OWNER),
    ("POST", "rulesets/", {"name": "x", "rules": {}}, (401, 403, 201, 201, 403)),
    ("PATCH", "rulesets/{slug}/", {"name": "y"}, OWNER),
    ("DELETE", "rulesets/{slug}/", None, only(OWNER, 204)),
    ("POST", "rulesets/{slug}/check/", {"cards": ["0000", "0001", "0002"]}, PUBLIC),
    ("POST", "daily/puzzle/attempt/", None, ANY_PLAYER),
    ("POST", "daily/puzzle/2031-03-04/attempt/", None, ANY_PLAYER),
    ("GET", "drills/rush/runs/", None, ANY_PLAYER),
    ("POST", "drills/rush/start/", None, ANY_PLAYER),
    # Only the owner has a run, and nobody else can move it on.
    *(("POST", f"drills/rush/{step}/", None, IN_A_DRILL) for step in ("show", "next")),
    ("POST", "drills/rush/claim/", "a set", IN_A_DRILL),
    ("POST", "drills/rush/stop/", None, only(IN_A_DRILL, 204)),
    ("GET", "clubs/", None, ANY_PLAYER),
    ("POST", "clubs/", {"name": "x", "kind": "class"}, (401, 403, 201, 201, 403)),
    ("GET", CLASS, None, TEACHER),
    ("PATCH", CLASS, {"name": "y"}, TEACHER),
    ("DELETE", CLASS, None, only(TEACHER, 204)),
    ("GET", CLASS + "members/", None, TEACHER),
    ("POST", CLASS + "members/", {"username": "rival"}, only(TEACHER, 201)),
    ("POST", CLASS + "roster/", b"name\nE", TEACHER),
    ("POST", CLASS + "accounts/", {"usernames": ["rival"]}, only(TEACHER, 403)),
    *(("GET", CLASS + path, None, TEACHER) for path in ("accounts/", "cards/")),
    ("PATCH", PUPIL, {"name": "E"}, PUPILS_TEACHER),
    ("DELETE", PUPIL, None, only(PUPILS_TEACHER, 204)),
    *((method, PUPIL + "key/", None, PUPILS_TEACHER) for method in ("GET", "POST")),
    ("GET", PUPIL + "progress/", None, PUPILS_TEACHER),
    *(
        ("GET", CLASS + path, None, TEACHER)
        for path in """
            progress/ progress/class/ progress/export/ practice/ daily/puzzle/2031-03-04/ranking/
        """.split()
    ),
    ("POST", CLASS + "practice/", {"task": "daily"}, only(TEACHER, 201)),
    ("DELETE", CLASS + "practice/{practice}/", None, only(TEACHER, 204)),
    ("POST", "tutorials/classic/finish/", None, (401, 403, 204, 204, 403)),
    *(("GET", CLASS + path, None, TEACHER) for path in ("attendance/", "lessons/")),
    ("POST", CLASS + "lessons/", PLAN, only(TEACHER, 409)),
    *(("GET", LESSON + path, None, TEACHER) for path in ("", "live/", "tables/1/")),
    ("POST", LESSON + "rounds/", PLAN | {"after": 1}, only(TEACHER, 201)),
    ("POST", LESSON + "latecomers/", {"pupils": ["calm-heron"]}, TEACHER),
    *(("POST", f"{LESSON}{name}/", None, TEACHER) for name in ("pause", "resume", "stop", "end")),
    *(
        ("GET", path, None, PUBLIC)
        for path in """
            clubs/public/ clubs/codes/{code}/ clubs/{club}/ clubs/{club}/members/
            clubs/{club}/rankings/classic/ clubs/{club}/rankings/classic/solo/
            clubs/{club}/rankings/puzzle/daily/2031-03-04/
        """.split()
    ),
    ("POST", CLUB + "code/", None, OWNER),
    ("GET", CLUB + "removed/", None, OWNER),
    ("DELETE", CLUB + "removed/rival/", None, only(OWNER, 204)),
    ("PATCH", CLUB + "members/pest/", {"role": "organiser"}, OWNER),
    ("POST", CLUB + "reports/", {"reason": "Rude"}, (401, 204, 204, 409, 403)),
    ("GET", CLUB + "chat/", None, PUBLIC),
    ("POST", CLUB + "chat/", {"preset": "hello"}, only(OWNER, 201)),
    ("DELETE", CLUB + "chat/{said[2]}/", None, only(OWNER, 204)),
    *((method, CLUB + "chat/mutes/pest/", None, only(OWNER, 204)) for method in ("PUT", "DELETE")),
    *(("GET", path, None, PUBLIC) for path in (LEAGUE + "seasons/", SEASON, SEASON + "standings/")),
    ("POST", LEAGUE + "seasons/", {"name": "x", "points": [1]}, only(OWNER, 201)),
    ("PATCH", SEASON, {"closed": True}, OWNER),
    ("DELETE", SEASON, None, only(OWNER, 204)),
    *((method, SEASON + "events/{night}/", None, only(OWNER, 204)) for method in ("PUT", "DELETE")),
    *(
        ("GET", LEAGUE + path, None, (200, 200, 200, 200, 403))
        for path in ("players/", "players/{player}/entries/")
    ),
    ("GET", LEAGUE + "claims/", None, OWNER),
    ("POST", LEAGUE + "players/{player}/merge/", {"username": "owner"}, OWNER),
    ("POST", LEAGUE + "players/{player}/split/", {}, only(OWNER, 400)),
    ("POST", LEAGUE + "claims/", {"player_id": "p"}, only(OWNER, 404)),
    ("POST", LEAGUE + "claims/{claim}/confirm/", None, OWNER),
    ("DELETE", LEAGUE + "claims/{claim}/", None, only(OWNER, 204)),
    ("POST", "pupils/login/", {"key": "wrong"}, only(PUBLIC, 401)),
    ("POST", "tournaments/", {"name": "x", "ruleset": "classic"}, (401, 403, 201, 201, 403)),
    ("PATCH", EVENT, {"name": "y"}, OWNER),
    ("DELETE", EVENT, None, only(OWNER, 204)),
    ("GET", EVENT + "log/", None, OWNER),
    ("POST", EVENT + "again/", {"entries": True}, only(OWNER, 201)),
    ("GET", EVENT + "dates/", None, OWNER),
    ("POST", EVENT + "skip/", {"date": "2031-03-18"}, only(OWNER, 404)),
    ("POST", EVENT + "entries/last-time/", None, only(OWNER, 409)),
    ("GET", CLUB + "calendar/", None, (200, 200, 200, 200, 403)),
    ("POST", CLUB + "calendar/", None, PARTY),
    ("POST", EVENT + "entries/", {}, (401, 403, 201, 201, 403)),
    ("POST", EVENT + "entries/", {"name": "E"}, only(OWNER, 201)),
    ("POST", EVENT + "roster/", b"name\nE", OWNER),
    ("POST", EVENT + "entries/{entry}/withdraw/", None, OWNER),
    ("POST", EVENT + "entries/{entry}/return/", None, OWNER),
    ("POST", "tournaments/{arena}/entries/{fighter}/check-in/", None, OWNER),
    ("POST", "tournaments/{arena}/entries/{fighter}/pause/", None, OWNER),
    ("POST", "tournaments/{arena}/check-in/", None, OWNER),
    ("POST", "tournaments/{arena}/rounds/", None, only(OWNER, 201)),
    ("POST", "tournaments/{trial}/play/", None, (401, 403, 404, 200, 403)),
    ("DELETE", EVENT + "rounds/1/", None, only(OWNER, 204)),
    ("PUT", EVENT + "tables/{table}/result/", "absent", OWNER),
    *(
        ("POST", f"{EVENT}{name}/", None, OWNER)
        for name in ("pause", "resume", "restart-clock", "finish", "cancel")
    ),
]


def every_route(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from every_route(pattern.url_patterns, route)
        elif route.startswith("api/v1/") and route != "api/v1/docs/":
            methods = set(pattern.callback.cls().allowed_methods) - {"HEAD", "OPTIONS"}
            yield from ((method, route) for method in methods)


def test_every_route_as_every_kind_of_caller(api, clock):
    owner, guest = api("owner"), Caller(DjangoHttp(), api().post("guests/").json()["token"])
    callers = dict(
        zip(CALLERS, (api(), guest, api("other"), owner, api("owner", scopes=[])), strict=True)
    )
    keep_the_calendar()
    clock.shift(2 * 24 * 3600)
    event = Desk(owner, "ABCD")
    event.start()
    arena, trial = (
        Desk(owner, "A", format=kind, venue="online") for kind in ("arena", "time_trial")
    )
    arena.post("check-in/")
    trial.seat(owner)
    trial.post("rounds/")
    table = event.tables["AC"]
    ids = {
        "room": owner.open(),
        "over": owner.deal(),
        "slug": owner.post("rulesets/", {"name": "Mine", "rules": {}}).json()["slug"],
        "event": event.id,
        "entry": event.ids["A"],
        "table": table["id"],
        "arena": arena.id,
        "fighter": arena.ids["A"],
        "trial": trial.id,
        "class": a_class(teacher="owner").id,
        "pupil": "keen-otter",
        "received": api("rival").challenge(owner),
        "sent": owner.challenge(api("rival")),
    }
    owner.send(ids["over"], "resign")
    ids["lesson"] = owner.post(f"clubs/{ids['class']}/lessons/", PLAN).json()["id"]
    owner.post(LESSON.format(**ids) + "pause/")
    ids["practice"] = owner.post(f"clubs/{ids['class']}/practice/", {"task": "daily"}).json()["id"]
    club = Clubhouse("owner", "pest", "rival")
    club.remove("rival")
    ids |= {"club": club.id, "code": club.code}
    ids["said"] = [
        api("pest").post(f"{place}chat/", {"text": "Boo"}).json()["id"]
        for place in (f"games/{ids['room']}/", event.path, club.path)
    ]
    league = League(owner)
    ids |= {"league": league.club, "season": league.id, "night": league.night({"A": 2, "B": 1}).id}
    ids["player"] = league.player("A")
    claim = owner.post(f"{league.club_path}claims/", {"player_id": ids["player"]})
    ids["claim"] = claim.json()["id"]
    bodies = {
        "absent": {"absent": table["entries"]},
        "a set": {"cards": first_set(owner.post("drills/rush/start/").json()["table"])},
    }

    walked, surprises = set(), []
    for method, path, body, expected in ROUTES:
        for (name, caller), status in zip(callers.items(), expected, strict=True):
            with transaction.atomic():
                sent = bodies[body] if isinstance(body, str) else body
                # As the test's own transaction is, so that the write path accepts it.
                transaction.get_connection().atomic_blocks[-1]._from_testcase = True
                answer = caller.request(method, path.format(**ids), sent)
                transaction.set_rollback(True)
            walked.add((method, answer.resolver_match.route))
            if answer.status_code != status or (
                status >= 400 and answer.json().keys() != {"code", "detail"}
            ):
                surprises.append((method, path, name, answer.status_code))
    assert surprises == []
    assert walked == set(every_route(get_resolver().url_patterns))


@pytest.mark.parametrize(
    "path",
    [
        "/api/",
        "/api/v2/games/",
        "/api/v1/games/x/",
        "/api/v1/games/abcdefgh/",
        "/api/v1/users/%00/",
    ],
)
@pytest.mark.django_db
def test_every_404_is_json(client, path):
    answer = client.get(path, headers={"Accept": "text/html"})
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


@pytest.mark.django_db
def test_other_sites_may_read_but_not_with_cookies(client):
    origin = {"Origin": "https://club.example.org"}
    answer = client.get("/api/v1/rankings/classic/", headers=origin)
    asked = client.options("/api/v1/me/", headers=origin | {"Access-Control-Request-Method": "GET"})
    assert (answer["Access-Control-Allow-Origin"], asked["Access-Control-Allow-Methods"]) == (
        "*",
        "GET, HEAD",
    )
    assert "authorization" in asked["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in answer
    home = client.get("/", headers=origin)
    assert (home.status_code, "Access-Control-Allow-Origin" in home) == (200, False)


def test_times_are_in_utc_whatever_the_sites_zone(api, settings, clock):
    settings.TIME_ZONE = "Asia/Kathmandu"
    event = (
        api("ada")
        .post(
            "tournaments/",
            {"name": "x", "ruleset": "classic", "starts_at": "2031-04-01T12:00+02:00"},
        )
        .json()
    )
    assert (event["starts_at"], event["created_at"]) == (
        "2031-04-01T10:00:00.000Z",
        "2031-03-04T12:00:00.000Z",
    )


def test_a_429_names_its_limit_and_the_wait(api, settings):
    settings.RATE_LIMITS = True
    ada = api("impatient")
    answer = [ada.get("games/export/") for _ in range(31)][-1]
    assert (answer.status_code, 0 < int(answer["Retry-After"]) <= 60) == (429, True)
    assert "30 exports per minute" in answer.json()["detail"]
