"""Searching, following, blocking and hiding."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts.data import archive, delete_account
from accounts.models import User
from accounts.social import presence, relations
from accounts.social.models import Block, Follow
from tests.support.clients import text_of
from tests.support.inprocess import browser, contest

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def nobody_is_left_online():
    yield
    presence.publish(frozenset())


def names(caller, path):
    return [row["username"] for row in caller.all(path)]


def put(caller, other, relation):
    return caller.request("PUT", f"users/{other}/{relation}/")


def test_search_finds_registered_players_by_the_start_of_their_name(api):
    for name in ("Adam", "ada", "bad", "a_b", "Émile"):
        api(name)
    User.objects.create_user("ada-guest", is_guest=True)
    User.objects.create_user("ada-banned", is_active=False)
    found = {text: names(api(), f"users/?search={text}") for text in ("AD", "a_", "%25", "%C3%A9")}
    assert found == {"AD": ["ada", "Adam"], "a_": ["a_b"], "%25": [], "%C3%A9": ["Émile"]}


def test_search_is_paged(api):
    made = [f"p{number:02}" for number in range(60)]
    User.objects.bulk_create(User(username=name, name_key=name) for name in made)
    assert names(api(), "users/?search=p") == made


@pytest.mark.parametrize("query", ["", "?search=", "?search=%00", "?search=" + "a" * 151])
def test_a_search_that_cannot_be_read_is_refused(api, client, query):
    assert list(api().get(f"users/{query}").json()["fields"]) == ["search"]
    assert client.get(f"/users/{query}").status_code == 200


@pytest.mark.parametrize(("relation", "listed"), [("follow", "following"), ("block", "blocked")])
def test_doing_and_undoing_can_both_be_repeated(api, relation, listed):
    ada, _ = api("ada"), api("bob")
    for method, expected in ("PUT", ["bob"]), ("DELETE", []):
        assert [ada.request(method, f"users/BOB/{relation}/").status_code for _ in "12"] == [
            204
        ] * 2
        assert names(ada, f"me/{listed}/") == expected


@pytest.mark.parametrize("relation", ["follow", "block"])
def test_a_refusal_names_its_cause(api, monkeypatch, relation):
    ada, *_ = map(api, ("ada", "bob", "cy"))
    User.objects.create_user("banned", is_active=False)
    monkeypatch.setattr(relations, "MOST_PEOPLE", 1)
    assert [put(ada, "bob", relation).status_code for _ in "12"] == [204, 204]
    codes = [put(ada, name, relation).json()["code"] for name in ("ada", "nemo", "banned", "cy")]
    assert codes == ["yourself", "not_found", "account_closed", "list_full"]
    assert "limit of people is 1." in put(ada, "cy", relation).json()["detail"]


def test_follows_have_a_rate_limit(api, settings):
    ada, _ = api("ada"), api("bob")
    settings.RATE_LIMITS = True
    user, other = User.objects.order_by("username")
    for _ in range(90):
        relations.unfollow(user, other)
    assert put(ada, "bob", "follow").status_code == 429


def test_a_block_ends_the_blockers_follow(api):
    ada, _ = api("ada"), api("bob")
    put(ada, "bob", "follow")
    put(ada, "bob", "block")
    assert (names(ada, "me/following/"), put(ada, "bob", "follow").json()["code"]) == (
        [],
        "blocked",
    )


@pytest.mark.parametrize("way", ["hiding", "blocking"])
def test_somebody_who_hides_or_blocks_looks_just_as_if_they_were_away(api, way):
    ada, bob, page = api("ada"), api("bob"), browser("bob")
    put(bob, "ada", "follow")

    def seen():
        dots = ['class="online"' in text_of(page.get(path)) for path in ("/users/", "/users/ada/")]
        return bob.all("me/following/"), dots, page.get("/lobby/").context["friends"] != []

    away = seen()
    presence.publish(frozenset([ada.id]))
    game = ada.deal()
    assert seen() == ([{"username": "ada", "online": True, "game": game}], [True, True], True)
    if way == "hiding":
        ada.request("PATCH", "me/preferences/", {"hide_online": True})
    else:
        put(ada, "bob", "block")
    assert put(bob, "ada", "follow").status_code == 204
    assert seen() == away


def test_the_pages_follow_block_and_undo(api):
    ada, page, _ = api("ada"), browser("ada"), api("bob")
    steps = {"follow": "unfollow", "unfollow": "follow", "block": "unblock", "unblock": "follow"}
    for action, offered in steps.items():
        assert page.post("/users/bob/relation/", {"action": action}).url == "/users/bob/"
        for path in ("/users/bob/", "/users/?search=b"):
            assert f'value="{offered}"' in page.get(path).text
    assert names(ada, "me/following/") == names(ada, "me/blocked/") == []
    assert page.post("/users/bob/relation/", {"action": "hug"}).status_code == 400
    for back, goes_to in ("/users/", "/users/"), ("//example.org/", "/users/bob/"):
        assert page.post("/users/bob/relation/", {"action": "follow", "next": back}).url == goes_to
    assert Client().post("/users/bob/relation/", {"action": "follow"}).url.startswith("/accounts/")


def test_the_privacy_form_changes_only_its_own_preferences(api):
    page = browser("ada", preferences={"theme": "dark"})
    page.post("/accounts/privacy/", {"hide_online": "on", "challenges": "following"})
    assert page.post("/accounts/privacy/", {"challenges": "cats"}).status_code == 400
    chosen = {"theme": "dark", "hide_online": True, "challenges": "following"}
    assert api("ada").get("me/preferences/").json() == chosen
    assert 'value="following" selected' in page.get("/users/").text


def test_a_profile_has_the_score_between_you(api, clock):
    ada, bob, cy = map(api, ("ada", "bob", "cy"))
    assert ada.get("users/bob/").json()["score"] is None
    contest(clock, [ada, bob, cy], [2, 1, 0], rated=False)
    contest(clock, [ada, bob], [1, 1], rated=False, private=True)
    contest(clock, [ada, cy], [0, 1], rated=False)
    assert ada.get("users/bob/").json()["score"] == {"ahead": 1, "level": 1, "behind": 0}
    assert bob.get("users/ada/").json()["score"] == {"ahead": 0, "level": 1, "behind": 1}
    assert "<strong>1</strong> won" in browser("ada").get("/users/bob/").text


def test_a_guest_takes_follows_blocks_and_privacy_to_their_account(api, client):
    ada, _, cy, _ = map(api, ("ada", "bob", "cy", "dee"))
    put(ada, "bob", "follow")
    client.post("/games/", {"ruleset": "classic", "company": "friends"})
    client.post("/accounts/privacy/", {"hide_online": "on", "challenges": "nobody"})
    for name in ("ada", "bob", "dee"):
        client.post(f"/users/{name}/relation/", {"action": "follow"})
    put(cy, User.objects.get(is_guest=True).username, "block")
    client.force_login(user := User.objects.get(username="ada"))
    assert (names(ada, "me/following/"), names(cy, "me/blocked/")) == (["bob", "dee"], ["ada"])
    user.refresh_from_db()
    assert user.preferences == {"hide_online": True, "challenges": "nobody"}


@pytest.mark.parametrize(("relation", "listed"), [("follow", "following"), ("block", "blocked")])
def test_a_guests_list_fills_the_accounts_no_further_than_its_limit(
    api, client, monkeypatch, relation, listed
):
    monkeypatch.setattr(relations, "MOST_PEOPLE", 2)
    ada, *_ = map(api, ("ada", "bob", "cy", "dee"))
    put(ada, "bob", relation)
    client.post("/games/", {"ruleset": "classic", "company": "friends"})
    for name in ("cy", "dee"):
        client.post(f"/users/{name}/relation/", {"action": relation})
    client.force_login(User.objects.get(username="ada"))
    assert names(ada, f"me/{listed}/") == ["bob", "dee"]


def test_the_download_has_only_your_own_lists_and_deletion_takes_all(api):
    ada, _, _, dee = map(api, ("ada", "bob", "cy", "dee"))
    put(ada, "bob", "follow")
    put(ada, "cy", "block")
    put(dee, "ada", "block")
    user = User.objects.get(username="ada")
    lists = json.loads(ZipFile(BytesIO(b"".join(archive(user)))).read("people.json"))
    shown = {kind: [row["username"] for row in rows] for kind, rows in lists.items()}
    assert shown == {"following": ["bob"], "blocked": ["cy"]}
    delete_account(user)
    assert (Follow.objects.count(), Block.objects.count()) == (0, 0)
