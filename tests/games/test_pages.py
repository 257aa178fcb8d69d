import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.test import Client

from accounts.models import User
from games.models import Game
from games.play.sealing import seal
from tests.support.clients import text_of

pytestmark = pytest.mark.django_db


def open_game(client, company="friends"):
    response = client.post("/games/", {"ruleset": "classic", "company": company})
    return response.url.split("/")[2]


def test_a_visitor_has_a_lasting_name_and_no_row_until_they_play(client, api):
    game = api("ada").open()
    names = {
        client.get(path).context["visitor"].name for path in ("/", "/lobby/", f"/games/{game}/")
    }
    assert len(names) == 1
    assert (User.objects.count(), Session.objects.count()) == (1, 0)
    client.post(f"/games/{game}/join/")
    guest = api().view(game)["players"][1]
    assert (guest["name"], guest["kind"]) == (names.pop(), "guest")


def test_playing_alone_needs_no_second_click(client, api):
    assert api().view(open_game(client, "alone"))["starts_at"]


def test_the_lobby_lists_public_games_only(client, api):
    ada = api("ada")
    waiting, running = ada.open(), ada.deal()
    hidden = [ada.open(private=True), ada.deal(private=True), ada.open("solitaire"), ada.deal()]
    seal(hidden[-1])
    hidden.append(open_game(Client()))
    page = client.get("/lobby/")
    assert [game["id"] for game in page.context["open_games"]] == [waiting]
    assert [game["id"] for game in page.context["running_games"]] == [running]
    assert not [game for game in hidden if game in page.text]


def test_the_lobbys_queries_do_not_grow_with_it(client, api, django_assert_num_queries):
    ada = api("ada")
    for _ in range(10):
        ada.open()
        ada.deal()
    caches["local"].clear()
    with django_assert_num_queries(12):
        client.get("/lobby/")


def test_a_player_finds_their_way_back_to_a_private_game(client):
    game = open_game(client)
    assert game in client.get("/").text
    assert game not in text_of(Client().get("/"))


def test_a_refused_join_says_why(client, api):
    game = api("ada").deal()
    assert "already started" in client.post(f"/games/{game}/join/", follow=True).text


def test_a_bad_name_takes_no_seat(client, api):
    game = api("ada").open()
    page = client.post(f"/games/{game}/join/", {"name": "ADA"}, follow=True)
    assert "belongs to a registered player" in page.text
    assert len(api().view(game)["players"]) == 1


def test_two_guests_at_one_table_have_different_names(client, api):
    game = api("ada").open()
    Client().post(f"/games/{game}/join/", {"name": "Sam"})
    assert (
        "already called" in client.post(f"/games/{game}/join/", {"name": "sam"}, follow=True).text
    )


def test_a_public_address_is_used_for_invitations(client, settings):
    game = open_game(client)
    assert "this computer only" in text_of(client.get(f"/games/{game}/", HTTP_HOST="localhost"))
    settings.PUBLIC_URL = "https://set.example.org"
    page = text_of(client.get(f"/games/{game}/", HTTP_HOST="localhost"))
    assert f"https://set.example.org/games/{game}/" in page
    assert "this computer only" not in page


@pytest.mark.parametrize(
    "data", [{}, {"ruleset": "chess", "company": "alone"}, {"ruleset": "\x00"}]
)
def test_a_bad_form_opens_no_game(client, data):
    assert client.post("/games/", data).status_code == 400
    assert not Game.objects.exists()


@pytest.mark.parametrize("path", ["/", "/lobby/", "/accounts/login/", "/games/AAAAAAAA/"])
def test_pages_allow_only_the_sites_own_files(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_forms_and_the_api_need_the_csrf_token_with_a_cookie(client):
    game = open_game(client)
    foreign = Client(enforce_csrf_checks=True)
    foreign.cookies = client.cookies
    assert foreign.post("/games/", {"ruleset": "classic", "company": "alone"}).status_code == 403
    start = {"id": "1", "type": "start"}
    response = foreign.post(f"/api/v1/games/{game}/commands/", start, "application/json")
    assert (response.status_code, response.json()["code"]) == (403, "permission_denied")


def test_the_admin_shows_everything_but_the_deck(admin_client, api):
    ada = api("ada")
    game = ada.deal()
    for path in (
        "accounts/user/",
        f"accounts/user/{ada.id}/change/",
        "accounts/token/",
        "games/game/",
    ):
        assert admin_client.get(f"/admin/{path}").status_code == 200
    page = text_of(admin_client.get(f"/admin/games/game/{game}/change/"))
    assert game in page
    assert "2222" not in page
