import re
from urllib.robotparser import RobotFileParser

import pytest
from defusedxml import ElementTree
from django.urls import reverse

from games.models import Ruleset
from tests.support.classes import a_class
from tests.support.clients import PASSWORD, text_of
from tests.support.clubs import Clubhouse
from tests.support.events import Desk

pytestmark = pytest.mark.django_db


def robots_of(client):
    rules = RobotFileParser()
    rules.parse(text_of(client.get("/robots.txt")).splitlines())
    return rules


def listed(client):
    return [each[0].text for each in ElementTree.fromstring(text_of(client.get("/sitemap.xml")))]


def test_the_sitemap_lists_open_pages_and_nothing_private(api, client, clock, settings):
    ada = api("Ada")
    client.get("/daily/")
    clock.shift(2 * 24 * 3600)
    client.get("/daily/")
    Ruleset.objects.exclude(slug__in=["classic", "puzzle"]).update(public=False)
    shown = [Desk(ada).id, Clubhouse("Ada", private=False).id, "/classic/", "/puzzle/2031-03-04/"]
    hidden = [Desk(ada, private=True).id, Clubhouse("Ada", private=True).id, a_class().id]
    hidden += [Ruleset.objects.create(name="Mine", owner_id=ada.id).slug, "2031-03-07"]
    settings.PUBLIC_URL = "https://set.example.org"
    addresses, robots = listed(client), robots_of(client)
    assert [each for each in shown + hidden if each in " ".join(addresses)] == shown
    assert robots.site_maps() == ["https://set.example.org/sitemap.xml"]
    for address in addresses:
        assert address.startswith("https://set.example.org/")
        assert robots.can_fetch("*", address)
        assert "noindex" not in text_of(client.get(address, follow=True))


def test_crawlers_may_make_previews_but_not_read_the_api_or_accounts(client):
    paths = ["/games/abcdefgh/", "/previews/a.png", "/api/v1/games/", "/accounts/login/", "/admin/"]
    robots = robots_of(client)
    assert [path for path in paths if robots.can_fetch("*", path)] == paths[:2]


def test_a_private_site_turns_crawlers_away_but_shows_its_privacy_page(client, settings):
    settings.GUESTS_WELCOME = False
    assert not robots_of(client).can_fetch("*", "/")
    assert client.get("/sitemap.xml").status_code == 302
    assert "erased after 30 days" in text_of(client.get("/privacy/"))


def test_every_page_links_to_the_privacy_page_which_names_the_host(client, settings):
    assert 'href="/privacy/"' in text_of(client.get("/"))
    settings.CONTACT = "The <chess> club, club@example.org"
    page = text_of(client.get("/privacy/"))
    assert 'The &lt;chess&gt; club, <a href="mailto:club@example.org">' in page


def test_the_privacy_page_names_every_cookie_of_a_first_day(client):
    client.get("/")
    client.post(reverse("change_language"), {"language": "en"})
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    client.post("/daily/puzzle/start/")
    named = re.findall(r"<code>(\w+)</code>", text_of(client.get("/privacy/")))
    assert set(named) == set(client.cookies)


def test_players_can_be_reported_without_chat_and_the_privacy_page_says_for_how_long(
    client, settings
):
    settings.CHAT = "off"
    page = text_of(client.get("/privacy/"))
    assert ("Reports are kept for 365 days" in page, "A chat message" in page) == (True, False)
