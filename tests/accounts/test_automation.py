import io
import json
from zipfile import ZipFile

import pytest

from accounts.data import archive
from accounts.models import Scope, User
from accounts.social import presence
from games.models import Game
from games.rules.verify import verify
from tests.support.cards import sets_in
from tests.support.clients import text_of
from tests.support.inprocess import browser, contest, solo

pytestmark = pytest.mark.django_db

TAG = '<span class="tag">program</span>'
UNRATED = "Games with a program are not rated."


@pytest.fixture
def ada(api):
    return api("ada")


@pytest.fixture
def hal(api):
    return api("hal")


def automate(player):
    answer = player.post("me/automate/")
    assert (answer.status_code, answer.json()["automated"]) == (200, True)


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_it_shows_on_the_profile_on_seats_and_in_the_download(ada, hal, api, clock):
    earlier, running = contest(clock, [ada, hal], [1, 0], rated=False), ada.deal(hal)
    seq = ada.view(running)["seq"]
    automate(api("hal", [Scope.PLAY]))
    automate(hal)
    assert [ada.get(f"users/{name}/").json()["automated"] for name in ("ada", "hal")] == [
        False,
        True,
    ]
    for game in (ada.record(earlier), ada.view(running)):
        assert [each.get("automated") for each in game["players"]] == [None, True]
    assert ada.view(running)["seq"] == seq + 1
    verify(ada.record(earlier))
    for path in ("/users/hal/", "/users/hal/challenge/", "/lobby/"):
        assert TAG in text_of(browser("ada").get(path)), path
    files = ZipFile(io.BytesIO(b"".join(archive(User.objects.get(username="hal")))))
    assert json.loads(files.read("account.json"))["automated"] is True


@pytest.mark.parametrize("stage", ["counting down", "playing", "over"])
def test_a_rated_game_prevents_it(stage, ada, hal, clock):
    game = ada.deal(hal, deck=None, rated=True)
    if stage != "counting down":
        clock.shift(3)
        hal.send(game, "back")
    if stage == "over":
        ada.take_sets(game)
        hal.send(game, "resign")
    assert refusal(hal.post("me/automate/")) == (409, "has_rated_games")
    page = browser("hal").post("/accounts/automate/", {"name": "hal"})
    assert "This account has a rated game." in page.text
    assert (hal.get("me/").json()["automated"], ada.view(game)["rated"]) == (False, True)


@pytest.mark.parametrize(
    ("kind", "code"), [({"is_guest": True}, "needs_account"), ({"classroom": "4b"}, "pupil")]
)
def test_guests_and_pupils_cannot(kind, code, hal):
    User.objects.filter(pk=hal.id).update(**kind)
    assert refusal(hal.post("me/automate/")) == (403, code)


def test_the_page_asks_for_the_name_first():
    client = browser("hal")
    assert "/accounts/automate/" in client.get("/accounts/").text
    assert client.post("/accounts/automate/", {"name": "ada"}).context["form"].errors
    assert not User.objects.programs().exists()
    page = client.post("/accounts/automate/", {"name": "hal"}, follow=True)
    assert "/accounts/automate/" not in text_of(page)
    assert User.objects.programs().get().username == "hal"


def test_what_it_was_waiting_for_is_no_longer_rated(ada, hal):
    hal.send(room := ada.open(rated=True), "join")
    challenge = ada.challenge(hal, rated=True)
    hal.post("queue/classic/")
    event = ada.post("tournaments/", {"name": "Cup", "format": "swiss", "ruleset": "classic"})
    entries = f"tournaments/{event.json()['id']}/entries/"
    entry = hal.post(entries, {}).json()["id"]
    automate(hal)
    assert (ada.view(room)["rated"], ada.view(room)["unrated_reason"]) == (False, UNRATED)
    assert ada.get(f"challenges/{challenge}/").json()["status"] == "declined"
    assert ada.get("lobby/").json()["queues"] == {}
    assert [each["status"] for each in ada.all(entries)] == ["withdrawn"]
    for path in (entries, f"{entries}{entry}/return/", "queue/classic/"):
        assert refusal(hal.post(path, {})) == (403, "automated")


def test_it_is_challenged_and_challenges_but_never_for_a_rating(ada, hal):
    automate(hal)
    for one, other in ((ada, hal), (hal, ada)):
        rated = one.post("challenges/", {"to": other.name, "ruleset": "classic", "rated": True})
        assert rated.json()["fields"] == {"rated": [UNRATED]}
    hal.challenge(ada)
    assert TAG in browser("ada").get("/accounts/notices/").text
    assert UNRATED in browser("hal").post("/queue/classic/", follow=True).text
    assert hal.post(f"challenges/{ada.challenge(hal)}/accept/").json()["game"]


def test_its_earlier_results_leave_every_ranking(ada, hal, clock):
    for player in (hal, ada):
        solo(clock, player, 60)
        daily = player.post("daily/puzzle/attempt/").json()
        for cards in sets_in(daily["table"]):
            clock.shift(9)
            player.claim(daily["id"], cards)
    team = ada.deal(hal, ruleset="together", deck=None)
    while ada.view(team)["status"] == "playing":
        clock.shift(9)
        ada.take_sets(team)
    club = ada.post("clubs/", {"name": "Owls", "kind": "club"}).json()
    hal.post(f"clubs/{club['id']}/members/", {"code": club["code"]})
    paths = [
        "rankings/tiny/solo/",
        "rankings/tiny/solo/?period=week",
        f"daily/puzzle/{daily['daily']}/ranking/",
        f"daily/puzzle/month/{daily['daily'][:7]}/",
        f"clubs/{club['id']}/rankings/tiny/solo/",
        f"clubs/{club['id']}/rankings/puzzle/daily/{daily['daily']}/",
    ]

    def ranked():
        names = {tuple(sorted(row["username"] for row in ada.all(path))) for path in paths}
        return names, len(ada.all("rankings/together/teams/"))

    assert ranked() == ({("ada", "hal")}, 1)
    automate(hal)
    assert ranked() == ({("ada",)}, 0)


def test_its_speed_is_not_put_before_the_moderators(ada, hal):
    automate(hal)
    for player in (ada, hal):
        player.take_sets(game := player.deal(), 10)
        player.send(game, "resign")
    assert [game.seats.get().user_id for game in Game.objects.exclude(review="")] == [ada.id]


def test_those_online_are_offered_but_not_counted_as_people(ada, api, request):
    request.addfinalizer(lambda: presence.publish(frozenset()))
    wishes = {"hal": {}, "shy": {"hide_online": True}, "busy": {"challenges": "nobody"}}
    programs = [api(name) for name in (*wishes, "blocked", "offline")]
    for program in programs:
        automate(program)
        program.request("PATCH", "me/preferences/", wishes.get(program.name, {}))
    ada.request("PUT", "users/blocked/block/")
    presence.publish(frozenset(each.id for each in (ada, *programs[:-1])))
    assert ada.all("programs/") == [{"username": "hal"}]
    assert ada.get("site/").json()["online"] == 1
    assert "/users/hal/challenge/" in browser("ada").get("/lobby/").text
