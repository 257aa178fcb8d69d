"""A club's pages, and that one for members only shows nothing to anybody else."""

import re
from functools import partial

import pytest
from django.contrib.auth.hashers import make_password
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from config.common.paging import page_of
from tests.support import walking
from tests.support.clients import PASSWORD, text_of
from tests.support.clubs import Clubhouse
from tests.support.inprocess import browser
from tests.support.seasons import play_one_table
from tournaments.clubs.clubhouse.views import overview
from tournaments.clubs.models import Club
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

EVENT_FORM = {
    "name": "Cup",
    "format": "swiss",
    "ruleset": "classic",
    "venue": "table",
    "time_zone": "UTC",
    "game_minutes": 10,
    "check_in_minutes": 0,
}


def test_a_link_joins_only_by_its_button_and_waits_for_a_sign_up():
    club, visitor = Clubhouse("ada", private=True), Client()
    link = f"/clubs/join/{club.code}/"
    assert "Tuesdays" in visitor.get(link).text
    assert visitor.post(link).url.startswith("/accounts/login/")
    account = {"username": "bob", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    assert visitor.post("/accounts/signup/", account).url == link
    assert visitor.get(link).status_code == visitor.head(link).status_code == 200
    assert club.roles() == {"ada": "organiser"}
    assert visitor.post(link).url == visitor.get(link).url == club.page
    assert club.roles() == {"ada": "organiser", "bob": "member"}


@pytest.mark.parametrize("page", ["/clubs/", "/tournaments/"])
def test_a_typed_code_leads_to_the_invitation(client, page):
    club = Clubhouse("ada", private=True)
    assert client.get(page, {"code": club.code.lower()}).url == f"/clubs/join/{club.code}/"
    assert "has that code" in client.get(page, {"code": "\0NOPE", "search": "\0"}).text


def test_only_organisers_see_the_code_and_change_anything():
    club = Clubhouse("ada", "bob", "cy")
    ada, bob = browser("ada"), browser("bob")
    for tab in "", "members/":
        assert club.code not in text_of(bob.get(club.page + tab))
    assert club.code in ada.get(f"{club.page}members/").text
    changes = ["code/", "edit/", "edit/delete/", "tournaments/new/"]
    changes += [f"members/cy/{each}/" for each in ("role", "remove", "readmit")]
    assert {bob.post(club.page + each).status_code for each in changes} == {403}

    ada.post(f"{club.page}members/bob/role/", {"role": "organiser"})
    bob.post(f"{club.page}members/cy/remove/")
    assert "removed you" in browser("cy").post(f"/clubs/join/{club.code}/", follow=True).text
    bob.post(f"{club.page}members/cy/readmit/")
    browser("cy").post(f"{club.page}join/", {"code": club.code})
    bob.post(f"{club.page}leave/")
    assert club.roles() == {"ada": "organiser", "cy": "member"}
    ada.post(f"{club.page}code/")
    assert browser("bob").get(f"/clubs/join/{club.code}/").status_code == 404
    ada.post(f"{club.page}edit/delete/")
    assert not Club.objects.exists()


def test_the_forms_make_a_club_and_an_event_that_members_find_at_home(api):
    ada, description = browser("ada"), "<b>Hello</b>" + "\r\nx" * 494
    page = ada.post("/clubs/new/", {"name": "Owls", "description": description}).url
    assert "&lt;b&gt;Hello" in ada.get(page).text
    browser("bob").post(f"{page}join/")
    ada.post(f"{page}edit/", {"name": "Night owls", "private": "on"})
    desk = ada.post(f"{page}tournaments/new/", EVENT_FORM).url
    event = Tournament.objects.get()
    assert (event.club, event.private) == (Club.objects.get().id, True)
    assert ada.post(f"{desk}settings/", EVENT_FORM).status_code == 302
    for address in "/", page, f"{page}tournaments/", "/tournaments/":
        assert event.get_absolute_url() in browser("bob").get(address).text
    for address in "/users/ada/", event.get_absolute_url(), "/clubs/":
        assert "Night owls" in browser("bob").get(address).text


@pytest.mark.parametrize(
    "address",
    [
        *("/", "/clubs/", "/users/ada/", "{page}", "{page}members/", "{page}tournaments/"),
        *("/api/v1/clubs/", "/api/v1/clubs/public/", "/api/v1/tournaments/"),
    ],
)
def test_more_rows_take_no_more_queries(address):
    club, ada = Clubhouse("ada"), browser("ada")

    def queries_after_growing(name):
        club.join(Clubhouse(name, "ada").founder)
        club.set_role(name, "organiser")
        Clubhouse("ada", private=True).event()
        club.event()
        ada.get(address.format(page=club.page))
        # Or what is kept for a moment would be counted only if it happened to lapse.
        caches["local"].clear()
        with CaptureQueriesContext(connection) as queries:
            assert ada.get(address.format(page=club.page)).status_code == 200
        return len(queries)

    assert queries_after_growing("bob") >= queries_after_growing("cy")


@pytest.mark.long
@pytest.mark.django_db(transaction=True)
def test_a_club_for_members_only_is_to_outsiders_as_if_there_were_none(api, settings):
    settings.RATE_LIMITS = False
    club = Clubhouse("ada", "bob", "removed", name="Zanzibar", description="Quokka", private=True)
    event = club.event(name="Wombat cup", usernames=["ada", "bob"])
    event.start()
    event.post("finish/")
    said = club.founder.post(f"{club.path}chat/", {"text": "Numbat"}).json()["id"]
    club.remove("removed")
    secrets = {"Zanzibar", "Quokka", "Wombat", "Numbat", club.id, club.code}
    values = {"club_id": club.id, "place": f"club.{club.id}", "message_id": said}
    values |= {"username": "bob", "slug": "puzzle"}
    routes = walking.addresses_with({"club_id", "place"}, values)
    lists = ["/", "/clubs/", "/tournaments/", "/users/bob/", "/api/v1/clubs/public/"]
    lists += ["/api/v1/tournaments/", "/api/v1/users/bob/tournaments/"]
    socket = f"/ws/clubs/{club.id}/?chat=1"

    def shown(client, addresses):
        text = "".join(walking.body_of(client.get(each)) for each in addresses)
        return {each for each in secrets if each in text}

    assert (
        shown(browser("ada"), [club.page, f"/api/v1/{club.path}", f"/api/v1/{club.path}chat/"])
        == secrets
    )
    assert shown(browser("bob"), lists) >= {"Zanzibar", "Wombat", club.id}
    assert "Numbat" in walking.listen(browser("bob"), socket)[1]
    for client in Client(), browser("removed"), browser("root", is_staff=True, is_superuser=True):
        assert shown(client, lists) == set()
        assert shown(client, [f"/tournaments/{event.id}/", f"/api/v1/{event.path}"]) == {"Wombat"}
        assert walking.listen(client, socket)[0] == 404
    anonymous, removed = Client(), browser("removed")
    for address in routes:
        for ask in anonymous.get, removed.get, removed.post:
            real, made_up = ask(address), ask(address.replace(club.id, "NoSuchId"))
            assert real.status_code == made_up.status_code != 200, address
            assert not any(each in real.text for each in secrets - {club.id}), address


def test_past_events_are_in_the_order_in_which_they_were_held(client, monkeypatch):
    club = Clubhouse("ada")
    final, heat = (club.event(name=name, rounds=1) for name in ("Final", "Heat"))
    for desk in (heat, final):
        play_one_table(desk, {"A": 2, "B": 1})
    assert [each.name for each in client.get(club.page).context["past"]] == ["Final", "Heat"]
    monkeypatch.setattr(overview, "page_of", partial(page_of, size=1))
    first = client.get(f"{club.page}tournaments/").context["page"]
    second = client.get(f"{club.page}tournaments/", {"cursor": first.next_cursor}).context["page"]
    assert [each.name for each in first.rows + second.rows] == ["Final", "Heat"]


def test_deleting_an_account_first_says_what_becomes_of_its_clubs():
    Clubhouse("ada", name="Hermits")
    Clubhouse("ada", "bob", name="Heirs")
    Clubhouse("ada", "bob", name="Partners").set_role("bob", "organiser")
    Clubhouse("bob", "ada", name="Visitors")
    ada = browser("ada", password=make_password(PASSWORD))
    ada.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = text_of(ada.get("/accounts/delete/"))
    said = re.findall("Hermits|Heirs|Partners|Visitors|club will be deleted|will take over", page)
    assert said == ["Hermits", "club will be deleted", "Heirs", "will take over"]
