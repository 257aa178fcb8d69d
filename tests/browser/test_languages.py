import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.support.browsing import NARROW_PHONE, PHONE, assert_accessible, box_of
from tests.support.cards import A_SET, CLASSIC, NOT_A_SET
from tests.support.fitting import assert_fits
from tests.support.wording import READ_ALOUD, english_in

# Hidden text counts too, since it may be shown or read aloud at any moment.
TEXT_OF_THE_PAGE = """attributes => {
  const body = document.body.cloneNode(true);
  for (const other of body.querySelectorAll("script, noscript, code, kbd, [lang]")) other.remove();
  const texts = [...body.querySelectorAll("*")].flatMap((element) => [
    ...attributes.map((name) => element.getAttribute(name)),
    ...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE ? node.data : ""),
  ]);
  return [document.title, ...texts].join(" ");
}"""


def said(language, message):
    with translation.override(language):
        return translation.gettext(message)


def assert_no_english(page, but_for_name=""):
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    text = page.evaluate(TEXT_OF_THE_PAGE, list(READ_ALOUD))
    assert english_in(text.replace(but_for_name, "")) == []


def from_left_to_right(player):
    return sorted(player.table(), key=lambda code: box_of(player.card(code))["x"])


def take_a_seat(player, game, name):
    player.page.goto(f"/games/{game}/")
    player.page.locator("#join [name=name]").fill(name)
    player.page.locator("#join button").click()
    expect(player.page.locator("#leave")).to_be_visible()


def test_a_guest_chooses_a_language_which_then_stays(person):
    guest = person()
    page = guest.page
    page.goto("/lobby/")
    page.get_by_role("banner").get_by_label("Language").click()
    assert_accessible(page)
    guest.button("Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page).to_have_url("/lobby/")
    page.goto("/")
    expect(guest.button(said("de", "Play with friends"))).to_be_visible()


def test_the_language_is_chosen_by_keyboard_at_a_table_that_hides_the_header(person, site):
    player = person(PHONE)
    page = player.page
    player.sit_with(site.guest())
    cards = player.table()
    expect(page.get_by_role("banner")).to_be_hidden()
    player.button("Settings").press("Enter")
    expect(player.button("Close")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(player.button("Deutsch")).to_be_visible()
    assert_accessible(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("html")).to_have_attribute("lang", "de")
    player.wait_for_cards()
    assert player.table() == cards


def test_the_projector_has_the_language_menu(person, site):
    (organiser,) = site.players("organiser")
    event = organiser.post(
        "tournaments/", {"name": "Cup", "format": "swiss", "ruleset": "classic"}
    ).json()["id"]
    viewer = person()
    viewer.page.goto(f"/tournaments/{event}/projector/")
    viewer.page.get_by_role("banner").get_by_label("Language").click()
    assert_accessible(viewer.page)
    viewer.button("עברית").click()
    expect(viewer.page.locator("html")).to_have_attribute("dir", "rtl")
    expect(viewer.page.locator(".projector")).to_be_visible()


def test_two_people_at_one_table_each_read_their_own_language(person, site):
    noa, jan = person(locale="he"), person(locale="de-AT")
    host = site.guest()
    game = host.open(deck=CLASSIC)
    take_a_seat(noa, game, "נועה")
    take_a_seat(jan, game, "יאן")
    host.send(game, "leave")
    noa.page.locator("#start-game").click()

    expect(jan.card("0001")).to_have_accessible_name("zwei rote gefüllte Ovale")
    expect(noa.card("0001")).to_have_accessible_name(re.compile("^[^a-z]*[א-ת][^a-z]*$"))
    assert from_left_to_right(noa) == from_left_to_right(jan)

    for player, reason in ((jan, "Anzahl: 1, 1 und 2"), (noa, re.compile(r"[א-ת]: \D*1\D+1\D+2"))):
        player.pick(NOT_A_SET)
        expect(player.status).to_contain_text(reason)
    assert_no_english(noa.page, host.name)
    noa.pick(A_SET)
    jan.wait_until_gone(A_SET)
    assert_no_english(noa.page, host.name)

    jan.page.locator("#ask-resign").click()
    jan.page.locator("#confirm-resign").click()
    expect(noa.page.locator("#result")).to_be_visible()
    assert_no_english(noa.page, host.name)

    noa.page.locator("#replay").click()
    expect(noa.page.locator("#position")).not_to_be_empty()
    for key, move in [("Left", 1), ("Left", 2), ("Left", 3), ("Right", 2)]:
        noa.page.keyboard.press(f"Arrow{key}")
        expect(noa.page.locator("#scrub")).to_have_value(str(move))
        assert_no_english(noa.page, host.name)


def test_the_hebrew_tutorial_has_no_english(person):
    page = person(locale="he").page
    page.goto("/learn/")
    page.locator("#begin").click()
    page.locator("#hint").click()
    expect(page.locator("#help")).not_to_be_empty()
    page.locator("#board button:enabled").first.click()
    expect(page.locator("#verdict")).not_to_be_empty()
    assert_no_english(page)


@pytest.mark.parametrize("language", ["de", "fr"])
def test_long_words_fit_on_the_narrowest_phone(person, site, language):
    player, host = person(NARROW_PHONE, locale=language), site.guest()
    page = player.page
    for path in "/ /daily/ /lobby/ /tournaments/ /rankings/ /rulesets/ /designer/ /learn/".split():
        assert page.goto(path).ok
        assert_fits(page)
    brand, tools = (box_of(page.locator(each)) for each in (".brand", ".site-tools"))
    assert tools["x"] >= brand["x"] + brand["width"]

    game = host.open("tabletop")
    take_a_seat(player, game, "Maximiliane Schwarzenberger")
    assert_fits(page)
    host.send(game, "start")
    player.wait_for_cards()
    assert_fits(page)
    host.send(game, "resign")
    expect(page.locator("#result")).to_be_visible()
    assert_fits(page)
    for path in ("replay", "review"):
        assert page.goto(f"/games/{game}/{path}/").ok
        assert_fits(page)
