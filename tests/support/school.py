"""A class whose pupils have done everything, on a site where strangers play too.

`tests/tournaments/clubs/test_walk.py` visits every route of it. For a new feature, add a step to
`STEPS` in which the pupils use it, and give each new parameter of an address its `values`.
"""

from django.test import Client

from accounts import privacy
from accounts.chat.models import Decision, Message
from accounts.models import Token, User
from games.daily.tasks import keep_the_calendar
from games.learn.tasks import study_new_games
from games.models import Game
from tests.support.cards import sets_in
from tests.support.classes import a_class
from tests.support.events import Desk
from tests.support.inprocess import browser, caller, contest, solo
from tests.support.seasons import League
from tournaments.clubs.models import Role

# No made-up name of the site's own can be one of these.
PUPILS = {"zesty-quokka": "Zephyrine Quill", "zany-numbat": "Ignatius Wrenfield"}
# An account that had played in public before it moved into the class.
OLD_USERNAME, MOVED, MOVED_NAME = "Philippa.Oakshott", "zippy-dugong", "Philippa Oakshott"
USERNAMES = [*PUPILS, MOVED]
REAL_NAMES = [part for name in [*PUPILS.values(), MOVED_NAME] for part in name.split()]
# In the stranger's name, chat, ruleset and event.
STRANGERS_WORD = "vagabond"
TODAY = "2031-03-04"


class School:
    def __init__(self, clock):
        self.clock = clock
        self.club = a_class(PUPILS)
        self.other_club = a_class({"far-pupil": "Far Away"}, "far-teacher", "Year 6 Oak")
        self.teacher, self.stranger = caller("teacher"), caller(STRANGERS_WORD)
        self.pupil, self.classmate = map(caller, PUPILS)
        # By the name of an address's parameter, what to put there. Every mix is visited.
        self.values = {
            "club_id": [self.club.id],
            "code": [self.club.code],
            "username": [self.pupil.name, self.teacher.name, self.stranger.name],
            "slug": ["classic", "puzzle"],
            **{name: [TODAY] for name in ("day", "date")},
            "month": [TODAY[:7]],
            "kind": ["1111"],
            "app_label": ["accounts"],
            "language": ["en"],
            "version": ["0123456789"],
            "name": ["pause", "site.js"],
            **{name: ["none"] for name in ("key", "secret", "token", "uidb36", "url")},
            **{
                name: [1]
                for name in ("number", "table_id", "report_id", "suspicion_id", "content_type_id")
            },
        }
        # Of things that are the class's. Its own id, its games and its pupils are added below.
        self.ids = []
        # Addresses with a query, which no route's pattern shows.
        self.queries = [
            *(f"{path}?search=z" for path in ("/users/", "/api/v1/users/")),
            *(f"/api/v1/games/{path}?player={self.pupil.name}" for path in ("", "export/")),
            "/api/v1/games/export/?format=csv",
            "/api/v1/games/export/?format=positions",
            "/bests/tiny/?period=all",
            "/api/v1/rankings/tiny/solo/",
            "/api/v1/rankings/together/teams/",
            "/admin/autocomplete/?app_label=games&model_name=ruleset&field_name=owner",
        ]
        for step in STEPS:
            step(self)
        games = Game.objects.filter(classroom=self.club.id).values_list("id", flat=True)
        self.ids += [self.club.id, *games, *USERNAMES]

    def add(self, **values):
        for name, value in values.items():
            self.values.setdefault(name, []).append(value)

    def browser_of(self, who):
        if who == "nobody":
            return Client()
        if who == "guest":
            guest = Client()
            guest.post("/games/", {"ruleset": "classic", "company": "friends"})
            return guest
        return browser(who, is_staff=True, is_superuser=True) if who == "staff" else browser(who)

    def is_of_the_class(self, address):
        """Whether it must be a 404 outside the class. The admin has its own way to say that."""
        path = address.partition("?")[0]
        return not path.startswith("/admin/") and any(each in path for each in self.ids)


def ok(response):
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def say_hello(player, place):
    return ok(player.post(f"{place}/chat/", {"preset": "hello"}))["id"]


def play_the_daily(clock, player):
    game = ok(player.post("daily/puzzle/attempt/"))["id"]
    clock.shift(200)
    for cards in sets_in(player.view(game)["table"]):
        player.claim(game, list(cards))
    assert player.view(game)["status"] == "finished"
    return game


def play_as_a_team(clock, player, other):
    game = player.deal(other, ruleset="together", deck=None)
    clock.shift(200)
    player.play_out(game)


def move_into(club, username, made_up, real_name):
    user = User.objects.get(username=username)
    user.username, user.classroom = made_up, club.id
    user.save()
    club.members.create(user=user, role=Role.PUPIL, name=real_name)
    privacy.withdraw_from_public(user)


def an_account_plays_in_public_and_moves_in(school):
    keep_the_calendar()
    child, stranger, clock = caller(OLD_USERNAME), school.stranger, school.clock
    rated = contest(clock, [child, stranger], [2, 1])
    solo(clock, child, 50)
    play_the_daily(clock, child)
    made = ok(child.post("rulesets/", {"name": "Big", "rules": {"table": 15}, "public": True}))
    school.queries += [f"{root}/rulesets/{made['slug']}/" for root in ("", "/api/v1")]
    ok(stranger.request("PUT", f"users/{child.name}/follow/"))
    said = say_hello(child, f"games/{rated}")
    ok(stranger.post("reports/", {"username": child.name, "reason": "Rude", "message": said}))
    stranger.challenge(child)
    desk = Desk(stranger, name=f"The {STRANGERS_WORD} cup")
    desk.seat(child, stranger)
    say_hello(child, f"tournaments/{desk.id}")
    move_into(school.club, OLD_USERNAME, MOVED, MOVED_NAME)
    school.add(game_id=rated, event_id=desk.id, entry_id=desk.all("entries/")[0]["id"])


def pupils_play(school):
    pupil, classmate, clock = school.pupil, school.classmate, school.clock
    solo(clock, pupil, 40)
    play_the_daily(clock, pupil)
    play_as_a_team(clock, pupil, school.teacher)
    over = contest(clock, [pupil, classmate, school.teacher], [2, 1, 0])
    rematch = ok(pupil.post(f"games/{over}/again/"))["id"]
    pupil.send(rematch, "add_bot", level=1)
    pupil.open("consetration", local_players=PUPILS[pupil.name].split())
    running = ok(classmate.post(f"challenges/{pupil.challenge(classmate)}/accept/"))
    # Until the game is dealt and they have come, their sockets wait for a writer. None runs here.
    clock.shift(5)
    for each in (pupil, classmate):
        each.send(running["game"], "back")
    study_new_games()
    school.add(game_id=over, challenge_id=running["id"])
    school.add(game_id=running["game"])


def pupils_talk(school):
    game = school.values["game_id"][-1]
    ok(school.pupil.request("PUT", f"users/{school.classmate.name}/follow/"))
    say_hello(school.pupil, f"games/{game}")
    say_hello(school.classmate, f"games/{game}")
    ok(school.teacher.request("PUT", f"games/{game}/chat/mutes/{school.classmate.name}/"))
    said, mute = Message.objects.latest("id"), Decision.objects.get()
    school.add(place=said.place, message_id=said.pk, decision_id=mute.pk)


def the_class_has_an_event(school):
    desk = Desk(school.teacher, club=school.club.id, usernames=list(PUPILS), venue="online")
    desk.start()
    [table] = desk.round["tables"]
    said = say_hello(school.pupil, f"tournaments/{desk.id}")
    school.ids.append(desk.id)
    school.queries.append(f"/tournaments/?code={desk.event['code']}")
    school.add(event_id=desk.id, entry_id=table["entries"][0], message_id=said)


def the_class_has_a_season(school):
    league = League(school.teacher, school.club.id)
    night = league.night(dict.fromkeys(PUPILS, 1), usernames=list(PUPILS))
    school.ids += [league.id, night.id]
    school.add(season_id=league.id, player_id=league.player(school.pupil.name), claim_id=1)


def the_class_has_a_lesson(school):
    plan = {"ruleset": "classic", "table_size": 2, "pupils": list(PUPILS), "hide_scores": True}
    lesson = ok(school.teacher.post(f"clubs/{school.club.id}/lessons/", plan))
    [game] = lesson["games"]
    school.clock.shift(5)
    for each in (school.pupil, school.classmate):
        each.send(game, "hint")
    school.pupil.take_sets(game)
    school.add(lesson_id=lesson["id"], game_id=game)
    school.queries.append(f"/clubs/{school.club.id}/lesson/projector/?ranks=1&names=1")


def pupils_have_practice(school):
    for task in ("tutorial", "daily"):
        practice = ok(school.teacher.post(f"clubs/{school.club.id}/practice/", {"task": task}))
    ok(school.pupil.post("tutorials/classic/finish/"))
    school.add(assignment_id=practice["id"])


def strangers_play(school):
    stranger = school.stranger
    solo(school.clock, stranger, 60)
    play_the_daily(school.clock, stranger)
    play_as_a_team(school.clock, stranger, school.teacher)
    ok(stranger.post("rulesets/", {"name": STRANGERS_WORD, "rules": {}, "public": True}))
    ok(stranger.post(f"games/{stranger.open()}/chat/", {"text": STRANGERS_WORD}))


def the_admin_has_rows(school):
    token = Token.objects.filter(user=school.pupil.id).first().pk
    school.add(id=school.pupil.id, token_id=token)
    school.values["object_id"] = [school.pupil.id, token, school.values["game_id"][-1]]


STEPS = [
    an_account_plays_in_public_and_moves_in,
    strangers_play,
    pupils_play,
    pupils_talk,
    pupils_have_practice,
    the_class_has_an_event,
    the_class_has_a_season,
    the_class_has_a_lesson,
    the_admin_has_rows,
]
