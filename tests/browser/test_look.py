import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsing import LAPTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.support.cards import A_SET, TWENTY_WITHOUT_A_SET

DEVICES = {"laptop": LAPTOP, "phone": PHONE, "phone on its side": PHONE_ON_ITS_SIDE}


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_axe_finds_nothing(person, site, device, theme):
    player = person(DEVICES[device], color_scheme=theme, reduced_motion="reduce")
    page, rival = player.page, site.guest()

    def check_dialog(opener):
        player.button(opener).click()
        assert_accessible(page)
        page.keyboard.press("Escape")

    player.host()
    assert_accessible(page)
    check_dialog("Change rules")
    check_dialog("Settings")

    game = rival.open("tabletop", deck=A_SET)
    page.goto(f"/games/{game}/")
    assert_accessible(page)
    player.join(page.url, "Sam")
    rival.send(game, "start", countdown=2)
    expect(page.locator("#countdown")).to_be_visible()
    assert_accessible(page)
    player.wait_for_cards()
    rival.send(game, "call")
    rival.claim(game, A_SET)
    player.wait_until_gone(A_SET)
    assert_accessible(page)
    check_dialog("How to play")
    check_dialog("Resign")
    rival.send(game, "resign")
    expect(page.locator("#result")).to_be_visible()
    assert_accessible(page)

    for path in ("", "lobby/", "nowhere/", "accounts/name/", "accounts/login/", "accounts/signup/"):
        page.goto(f"/{path}")
        assert_accessible(page)
    page.goto(site.run("adduser", f"{device}-{theme}").split()[1])
    for password in ("short", "three squiggles"):
        assert_accessible(page)
        for field in page.locator("[type=password]").all():
            field.fill(password)
        player.button("Set password").click()
    for path in ("password/change/", "logout/"):
        page.goto(f"/accounts/{path}")
        assert_accessible(page)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("ruleset", ["classic", "tabletop"])
def test_21_cards_fit_without_scrolling(person, site, device, ruleset):
    player = person(DEVICES[device], reduced_motion="reduce")
    player.sit_with(site.guest(), ruleset, TWENTY_WITHOUT_A_SET, rules={"extra_cards": "auto"})
    window = player.page.viewport_size
    cards = [card.bounding_box() for card in player.page.locator("[data-card]").all()]
    assert len(cards) == 21
    for box in [*cards, player.status.bounding_box()]:
        assert 0 <= box["x"] <= window["width"] - box["width"]
        assert 0 <= box["y"] <= window["height"] - box["height"]
    assert min(min(box["width"], box["height"]) for box in cards) >= 56
    page = player.page.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
    assert page == [window["width"], window["height"]]


@pytest.mark.parametrize(("theme", "word"), [("Light", "red"), ("Dark", "orange")])
def test_colour_words_and_letters_match_the_palette(person, site, theme, word):
    player = person()
    player.sit_with(site.guest(), deck=["0000", "0001", "1002"])
    letter = "card => getComputedStyle(card, '::before').content"
    assert player.card("0001").evaluate(letter) == "none"
    player.button("Settings").click()
    player.page.get_by_label(theme).check()
    player.page.get_by_label("Colour letters").check()
    player.button("Close").click()
    assert player.card("0001").evaluate(letter) == f'"{word[0].upper()}"'
    expect(player.card("0001")).to_have_accessible_name(f"two solid {word} ovals")
    player.pick(["0000", "0001", "1002"])
    expect(player.status).to_contain_text(f"Colour: two {word} and one green.")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_only_if_motion_is_welcome(person, site, motion, moves):
    player = person(reduced_motion=motion)
    player.sit_with(site.guest())
    player.page.evaluate("window.moved = false; onanimationstart = () => { moved = true }; null")
    player.take_a_set()
    assert player.page.evaluate("moved") is moves


def test_mute_silences_the_table(person, site):
    player = person()
    player.page.add_init_script(
        "window.tones = 0; OscillatorNode.prototype.start = () => tones++;"
        "OscillatorNode.prototype.stop = () => {}"
    )
    player.sit_with(site.guest())
    player.take_a_set()
    heard = player.page.evaluate("tones")
    player.button("Mute").click()
    player.take_a_set()
    assert player.page.evaluate("tones") == heard > 0


def test_the_game_page_loads_little_javascript_and_nothing_from_elsewhere(person, site):
    player, responses = person(), []
    game = site.guest().deal()
    player.page.on("response", lambda response: responses.append(response))
    player.page.goto(f"/games/{game}/")
    player.wait_for_cards()
    scripts = [each.body() for each in responses if each.request.resource_type == "script"]
    assert 5_000 < sum(len(gzip.compress(script)) for script in scripts) < 45_000
    assert all(each.url.startswith(site.url) for each in responses)
