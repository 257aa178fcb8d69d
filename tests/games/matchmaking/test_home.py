"""What the home page and the lobby show, and what that costs."""

import json
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.social import presence
from accounts.social.models import Follow
from games.matchmaking.consumers import seconds_between_polls
from games.matchmaking.live_parts import Reader, frames_for
from games.play.sealing import seal
from tests.support.clients import text_of
from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db

PITCH = "Spot three cards"


@pytest.fixture(autouse=True)
def nobody_is_left_online():
    yield
    presence.publish(frozenset())


def counts(api):
    caches["local"].clear()
    return api().get("site/").json()


def parts(page="home", user_id=None):
    reader = Reader("en", page, user_id)
    return {part: json.loads(frame)["html"] for part, frame in frames_for([reader])[reader].items()}


def test_an_empty_site_invents_no_crowd(api):
    assert counts(api) == {"online": 0, "playing": 0}
    assert parts() == {"counts": "", "home-tables": "", "queues": "", "next-event": ""}


def test_playing_counts_people_who_are_at_it_now(api, clock):
    ada, bob, cy, dee = map(api, ("ada", "bob", "cy", "dee"))
    game = ada.deal(bob, cy, private=True)
    ada.deal()
    ada.open()
    dee.open()
    assert counts(api)["playing"] == 3
    cy.send(game, "resign")
    assert counts(api)["playing"] == 2
    clock.shift(181)
    assert counts(api)["playing"] == 0


def test_those_who_hide_or_are_banned_are_not_counted(api):
    ada, bob, cy = map(api, ("ada", "bob", "cy"))
    ada.deal(bob, cy)
    presence.publish(frozenset([ada.id, bob.id, cy.id]))
    ada.request("PATCH", "me/preferences/", {"hide_online": True})
    User.objects.filter(pk=bob.id).update(is_active=False)
    assert counts(api) == {"online": 1, "playing": 1}


def test_a_friends_game_is_named_only_if_it_is_public(api):
    fan, *friends = map(api, ("fan", "ada", "bob", "cy", "dee"))
    games = [friends[0].deal(), friends[1].open(), friends[2].deal(private=True), friends[3].deal()]
    seal(games[3])
    for friend in friends:
        fan.request("PUT", f"users/{friend.name}/follow/")
    presence.publish(frozenset(friend.id for friend in friends))
    assert [row["game"] for row in fan.all("me/following/")] == [*games[:2], None, None]
    for html in parts(user_id=fan.id)["friends"], text_of(browser("fan").get("/")):
        assert [game in html for game in games] == [True, True, False, False]
        assert all(f"/users/{friend.name}/" in html for friend in friends)
    friends[0].request("PUT", "users/fan/block/")
    friends[1].request("PATCH", "me/preferences/", {"hide_online": True})
    html = parts(user_id=fan.id)["friends"]
    assert [f"/users/{each.name}/" in html for each in friends] == [False, False, True, True]


def test_home_offers_the_oldest_tables_and_a_contest_to_watch(api, clock):
    ada, bob = api("ada"), api("bob")
    games = []
    for make in (*[ada.open] * 4, ada.deal, lambda: ada.deal(bob), ada.deal):
        games.append(make())
        clock.shift(1)
    html = parts()["home-tables"]
    assert [game for game in games if game in html] == [*games[:3], games[5]]
    assert html.count("data-join") == 3


def test_your_own_games_are_on_your_home_page_once(api):
    games = api("ada").open(), api("ada").deal()
    for name in ("ada", "bob"):
        html = text_of(browser(name).get("/"))
        assert [html.count(f'href="/games/{game}/"') for game in games] == [1, 1]


def test_the_lobby_shows_that_somebody_waits_in_a_queue_unless_they_hide(api):
    (ada := api("ada")).post("queue/quads/")
    assert api().get("lobby/").json()["queues"] == {"quads": 1}
    for html in parts()["queues"], parts("lobby")["queues"], browser("bob").get("/lobby/").text:
        assert all(part in html for part in ("1 waiting", "/quads/"))
    ada.request("PATCH", "me/preferences/", {"hide_online": True})
    assert parts()["queues"] == ""


def test_the_next_event_is_the_soonest_public_one(api):
    ada = api("ada")
    for name, days, private in ("Later", 3, False), ("Secret", 1, True), ("Soon", 2, False):
        starts_at = (timezone.now() + timedelta(days)).isoformat()
        event = {"name": name, "ruleset": "classic", "starts_at": starts_at, "private": private}
        assert ada.post("tournaments/", event).status_code == 201
    html = parts()["next-event"]
    assert [name for name in ("Later", "Secret", "Soon") if name in html] == ["Soon"]


def test_a_returning_player_gets_their_usual_game_in_place_of_the_pitch(api, clock):
    ada, page = api("ada"), browser("ada")
    assert PITCH in page.get("/").text
    for ruleset in ("tiny", "tiny", "sprint"):
        ada.send(ada.deal(ruleset=ruleset, deck=None), "resign")
        clock.shift(1)
    home = page.get("/")
    assert PITCH not in text_of(home)
    assert home.context["usual"].slug == "tiny"
    assert home.text.count("Play rated") == 1
    assert home.text.index('id="daily-title"') < home.text.index('id="live"')


def test_more_readers_need_no_more_queries_or_templates(api, monkeypatch):
    users = User.objects.bulk_create(User(username=f"p{n}", name_key=f"p{n}") for n in range(40))
    Follow.objects.bulk_create(Follow(follower=each, followed=users[0]) for each in users[1:])
    presence.publish(frozenset(each.pk for each in users))
    api("ada").deal()
    rendered = []
    monkeypatch.setattr(
        "games.matchmaking.live_parts.render_to_string",
        lambda name, context, real=render_to_string: rendered.append(name) or real(name, context),
    )

    def cost(readers):
        rendered.clear()
        with CaptureQueriesContext(connection) as queries:
            frames = frames_for([Reader("en", "lobby", each.pk) for each in readers])
        assert all("/users/p0/" in each["friends"] for each in frames.values())
        return len(queries), len(rendered)

    cost(users[1:2])
    assert cost(users[1:]) == cost(users[1:2])


def test_a_crowded_site_polls_its_lobby_less_often():
    assert [seconds_between_polls(online) for online in (0, 500, 1000, 50_000)] == [1, 1, 2, 4]
