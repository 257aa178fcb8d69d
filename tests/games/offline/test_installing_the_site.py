import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db

KEPT_BY_BROWSERS = ["/offline/", "/offline/files/", "/manifest.webmanifest", "/service-worker.js"]


def source(address, settings):
    return Path(finders.find(address.removeprefix(settings.STATIC_URL)))


@pytest.mark.parametrize("address", KEPT_BY_BROWSERS)
def test_what_a_browser_keeps_is_the_same_for_everybody(settings, address):
    ada = browser("ada", preferences={"theme": "dark"})
    settings.GUESTS_WELCOME = False

    hers, anybodys = ada.get(address), Client().get(address)

    assert (hers.status_code, anybodys.status_code) == (200, 200)
    assert hers.content == anybodys.content
    assert not anybodys.cookies
    assert hers["Cache-Control"] == "no-cache"


def test_the_offline_game_is_in_the_language_of_the_account():
    ada = browser("ada", preferences={"language": "de"})

    listed = ada.get("/offline/files/").json()

    assert '<html lang="de"' in ada.get("/offline/").text
    assert f'data-edition="{listed["edition"]}"' in ada.get("/").text
    assert [each for each in listed["files"] if each.endswith("/de/offline.js")]


def test_the_manifest_is_in_the_language_that_its_link_names(client):
    assert (
        'href="/manifest.webmanifest?language=he"'
        in client.get("/", headers={"accept-language": "he"}).text
    )
    hebrew = client.get("/manifest.webmanifest?language=he").json()
    unknown = client.get("/manifest.webmanifest?language=../x").json()

    assert (hebrew["lang"], hebrew["dir"], unknown["lang"]) == ("he", "rtl", "en")
    assert hebrew["description"] != unknown["description"]


def test_the_manifest_names_pages_that_open_and_icons_of_the_stated_size(client, settings):
    manifest = client.get("/manifest.webmanifest").json()

    for address in (manifest["start_url"], *(each["url"] for each in manifest["shortcuts"])):
        assert client.get(address, follow=True).status_code == 200
    sizes = set()
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", source(icon["src"], settings).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
        sizes.add((width, icon["purpose"]))
    assert sizes == {(192, "any"), (512, "any"), (512, "maskable")}
    theme = source("css/theme.css", settings).read_text()
    assert f"--page: {manifest['theme_color']};" in theme


def test_a_games_page_leaves_installing_to_the_others(api, client):
    game = client.get(f"/games/{api('ada').open()}/")

    assert (game.status_code, game.text.count("installing.js")) == (200, 0)
    assert "installing.js" in client.get("/").text
