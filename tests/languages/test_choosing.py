"""Which language a page, an answer and a socket are in."""

import json
import re
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse

from config.common.scripts import fetchers_of
from config.hosting import environment
from tests.support.cards import NOT_A_SET
from tests.support.clients import PASSWORD, text_of
from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db

ENGLISH_REASON = "Shading: two solid and one shaded. Number: 1, 1 and 2."


def language_of(client, path="/lobby/", status=200, **headers):
    return re.search('<html lang="(.*?)"', text_of(client.get(path, headers=headers), status))[1]


def choose(client, language, **headers):
    return client.post("/accounts/language/", {"language": language}, headers=headers)


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de-AT,de;q=0.9", "de"),
        ("es-MX", "es"),
        ("zh-CN", "zh-hans"),
        ("he-IL", "he"),
        ("ja, nl-BE;q=0.5, fr;q=0.7", "fr"),
        ("en-US,de;q=0.9", "en"),
        ("ja", "en"),
        ("*", "en"),
        ("not a; header", "en"),
    ],
)
def test_a_browser_finds_its_language(client, asked, given):
    assert language_of(client, accept_language=asked) == given


def test_the_sites_language_is_for_those_who_ask_for_none_that_it_has(client, settings):
    settings.LANGUAGE_CODE = "nl"
    assert [language_of(client, accept_language=each) for each in ("", "ja")] == ["nl", "nl"]
    assert "Tournaments" in text_of(client.get("/lobby/", headers={"accept-language": "en"}))


def test_a_host_who_names_an_unknown_language_is_told_which_there_are(monkeypatch):
    monkeypatch.setenv("TERCET_LANGUAGE", "zh_Hans")
    assert environment.language(["en", "zh-hans"]) == "zh-hans"
    with pytest.raises(ImproperlyConfigured, match="one of en, de, not 'zh_Hans'"):
        environment.language(["en", "de"])


def test_a_guests_choice_beats_the_browser_and_follows_them_into_an_account(client):
    assert choose(client, "fr", referer="http://testserver/daily/").url.endswith("/daily/")
    assert language_of(client, accept_language="de") == "fr"
    assert language_of(client, "/no-such-page/", 404) == "fr"
    fields = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 302
    assert language_of(browser("ada"), accept_language="de") == "fr"


def test_an_accounts_choice_leaves_the_browser_with_it():
    shared = browser("ada")
    choose(shared, "he")
    assert 'dir="rtl"' in text_of(shared.get("/lobby/"))
    shared.post("/accounts/logout/")
    assert language_of(shared) == "en"
    assert language_of(browser("ada")) == "he"


def test_a_language_that_the_site_lacks_is_refused(client, api):
    assert choose(client, "ja").status_code == 400
    assert api("ada").request("PATCH", "me/preferences/", {"language": "ja"}).status_code == 400


def test_the_menu_of_an_error_page_works():
    client = Client(enforce_csrf_checks=True)
    page = text_of(client.get("/no-such-page/"), 404)
    token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', page)[1]
    client.post("/accounts/language/", {"language": "es", "csrfmiddlewaretoken": token})
    assert language_of(client) == "es"


def test_a_token_ignores_the_preference_but_not_the_header(api):
    ada = api("ada")
    ada.request("PATCH", "me/preferences/", {"language": "de"})
    assert language_of(browser("ada")) == "de"
    game = ada.deal()
    english = ada.claim(game, NOT_A_SET, id="once")
    ada.headers["Accept-Language"] = "fr"
    french = ada.claim(game, NOT_A_SET, id="once")
    assert english["detail"] == ENGLISH_REASON != french["detail"]
    assert {name for name in english if english[name] != french[name]} == {"detail", "parts"}


def test_a_record_is_the_same_in_every_language(api):
    ada = api("ada")
    game = ada.deal(rules={"target": 1})
    ada.claim(game, NOT_A_SET)
    ada.play_out(game)
    english = ada.record(game)
    ada.headers["Accept-Language"] = "zh-CN"
    assert ada.record(game) == english


def test_a_page_loads_only_its_own_languages_strings_for_its_own_scripts(client, api):
    def strings(path, language):
        page = text_of(client.get(path, headers={"accept-language": language}))
        return "".join(text_of(client.get(each)) for each in re.findall('"(/strings/.*?)"', page))

    ada = api("ada")
    game = ada.deal(rules={"target": 1})
    table = f"/games/{game}/"
    assert "You win!" not in strings(table, "de") != ""
    ada.play_out(game)
    assert strings(table, "en") == ""
    assert "You win!" in strings(table, "de")
    assert "You win!" not in strings("/lobby/", "de") != ""
    [address, *_] = re.findall(
        '"(/strings/.*?)"', text_of(client.get("/", HTTP_ACCEPT_LANGUAGE="de"))
    )
    assert "Cookie" not in client.get(address)["Vary"]
    assert not re.search("[\u0590-\u05ff\u4e00-\u9fff]", strings(table, "de"))


def test_a_module_that_is_fetched_later_brings_no_string_that_the_page_has(client):
    def messages(name):
        script = text_of(client.get(reverse("strings", args=["de", name])))
        return json.loads(script.partition("messages:")[2].removesuffix("})"))

    assert "Too late." in messages("game.js")
    assert "Not a set." in messages("race.js")
    assert "Too late." not in messages("race.js")


def test_no_page_runs_such_a_module_by_itself_and_so_without_those_strings():
    templates = "".join(path.read_text() for path in Path("templates").rglob("*.html"))
    started = set(re.findall(r'{% module "(.*?)"', templates))
    assert "game.js" in started
    assert {name for name in started if fetchers_of(name)} == set()


@pytest.mark.parametrize(("language", "first"), [("en", "Monday"), ("he", "Sunday")])
def test_the_dailys_calendar_begins_its_weeks_as_the_language_does(client, language, first):
    weeks = client.get("/daily/", headers={"accept-language": language}).context["weeks"]
    assert f"{weeks[0][0]:%A}" == first
