import io
import json
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts.models import User
from accounts.tasks import clear_old_guests
from games.play.tasks import clear_unused_rooms
from games.ratings.ledger import rebuild
from games.rules.record import replay
from tests.support.clients import PASSWORD, Caller
from tests.support.inprocess import DjangoHttp, browser, contest, everything_stored, moderate, solo

pytestmark = pytest.mark.django_db


def test_the_download_has_ones_own_things_and_no_secret_deck(api, clock):
    ada, bob = api("ada"), api("bob")
    rated, running = contest(clock, [ada, bob], [1, 0], private=True), ada.deal(deck=None)
    solo(clock, bob, 9)
    slug = ada.post("rulesets/", {"name": "Mine", "rules": {}}).json()["slug"]
    files = ZipFile(io.BytesIO(b"".join(browser("ada").get("/accounts/data/").streaming_content)))

    def read(name):
        return json.loads(files.read(name))

    assert read("account.json")["username"] == "ada"
    assert read("games.ndjson") == ada.record(rated)
    assert [row["game"] for row in read("results.json") + read("ratings.json")] == [rated] * 2
    assert read("unpublished-games.json") == [
        {"id": running, "ruleset": "classic", "status": "playing"}
    ]
    assert b'name = "Mine"' in files.read(f"rulesets/{slug}.toml")


def test_deleting_erases_the_person_and_leaves_others_games_whole(api, clock, client):
    client.post("/accounts/name/", {"name": "Zelda as a guest"})
    client.post("/games/", {"ruleset": "classic", "company": "friends"})
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    client.post(
        "/accounts/signup/", {"username": "Zelda", "email": "zelda@example.org", **passwords}
    )
    zelda, bob, cy = api("Zelda"), api("bob"), api("cy")
    Client().post("/accounts/login/", {"login": "zelda@example.org", "password": PASSWORD})
    rated = contest(clock, [zelda, bob], [2, 1])
    contest(clock, [bob, cy], [2, 1])
    alone = solo(clock, zelda, 9)
    shared = zelda.open("consetration", local_players=["Zelda's mum", "Zelda's dad"])
    running, waiting = zelda.deal(bob, cy), zelda.open()
    bob.send(waiting, "join")
    ratings = bob.get("users/bob/").json()["ratings"]

    assert "/reauthenticate/" in client.post("/accounts/delete/", {"name": "zelda"}).url
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert client.post("/accounts/delete/", {"name": "bob"}).context["form"].errors
    client.post("/accounts/delete/", {"name": "zelda"})

    assert "zelda" not in everything_stored().lower()
    assert (zelda.get("me/").status_code, client.get("/api/v1/me/").status_code) == (401, 401)
    assert {
        bob.get(path).status_code
        for path in (f"games/{alone}/", f"games/{shared}/", "users/Zelda/")
    } == {404}
    record = bob.record(rated)
    assert record["players"][0] == {
        "seat": 0,
        "user_id": None,
        "name": "Deleted player",
        "kind": "deleted",
        "score": 2,
        "rank": 1,
    }
    assert len(list(replay(record))) == 5
    assert [player["name"] for player in bob.view(waiting)["players"]] == ["bob"]
    cy.send(running, "resign")
    assert [player["rank"] for player in bob.record(running)["players"]] == [2, 1, 2]
    rebuild()
    assert bob.get("users/bob/").json()["ratings"] == ratings
    assert [row["username"] for row in bob.all("rankings/classic/")] == ["bob", "cy"]
    assert (
        client.get("/users/bob/").status_code
        == client.get(f"/games/{rated}/replay/").status_code
        == 200
    )


def test_an_administrator_deletes_in_the_same_way(api, clock):
    zelda, bob = api("Zelda"), api("bob")
    game = contest(clock, [zelda, bob], [2, 1])
    for action in ("ban", "delete_accounts"):
        moderate(action, zelda.id, model="accounts/user")
    assert "zelda" not in everything_stored().lower()
    assert bob.record(game)["players"][0]["kind"] == "deleted"


def test_old_guests_go_unless_they_left_something_behind(api, clock):
    def guest():
        made = api().post("guests/").json()
        return Caller(DjangoHttp(), made["token"], made["id"])

    ada, _idle, looked_in, played = api("ada"), guest(), guest(), guest()
    room = looked_in.open()
    solo(clock, played, 9)
    clock.shift(16 * 60)
    looked_in.send(room, "back")
    clock.shift(31 * 24 * 3600)
    recent = guest()
    clear_unused_rooms()
    clear_old_guests()
    assert set(User.objects.values_list("pk", flat=True)) == {ada.id, played.id, recent.id}


def test_a_game_can_be_played_again_after_its_unused_rematch_was_cleared(api, clock):
    ada, bob = api("ada"), api("bob")
    game = contest(clock, [ada, bob], [1, 0])
    ada.send(ada.post(f"games/{game}/again/").json()["id"], "leave")
    clock.shift(31 * 24 * 3600)
    clear_unused_rooms()
    assert ada.post(f"games/{game}/again/").json()["id"] == bob.view(game)["next_game"]


@pytest.mark.parametrize("path", ["", "data/", "delete/", "email/", "2fa/"])
def test_the_account_pages_need_an_account(path):
    assert Client().get(f"/accounts/{path}").url.startswith("/accounts/login/")
