"""Browsers that repaint pages, are too old, or run no scripts."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, box_of
from tests.support.events import Desk


@pytest.mark.parametrize(
    ("theme", "media"), [("light", "screen"), ("dark", "screen"), ("dark", "print")]
)
def test_automatic_dark_mode_repaints_neither_cards_nor_qr_codes(person, site, theme, media):
    player = person(color_scheme="dark")
    page = player.page
    page.add_init_script(f"localStorage.preferences = JSON.stringify({{theme: '{theme}'}})")
    chrome = page.context.new_cdp_session(page)

    def pixels(selector, *, forced):
        chrome.send("Emulation.setAutoDarkModeOverride", {"enabled": forced})
        return page.locator(f"{selector}:visible").first.screenshot()

    [organiser] = site.players(f"{theme}-{media}")
    projector = f"/tournaments/{Desk(organiser).event['id']}/projector/"
    pictures = {"/checker/": "tercet-card", player.host(): ".qr img", projector: ".qr-code"}
    for path, selector in pictures.items():
        page.goto(path)
        page.emulate_media(media=media)
        assert pixels(selector, forced=True) == pixels(selector, forced=False), path


@pytest.mark.parametrize(
    "lack",
    [
        "delete Array.prototype.at",
        "delete window.HTMLDialogElement",
        "CSS.supports = (feature) => !feature.includes(':has')",
    ],
)
def test_only_the_user_of_an_old_browser_is_told_which_would_do(person, lack):
    page = person(PHONE).page
    notice = page.get_by_role("alert").filter(has_text="This browser is too old")
    assert page.goto("/accounts/login/").ok
    expect(notice).to_have_count(0)
    page.add_init_script(lack)
    page.reload()
    expect(notice).to_contain_text("Safari 15.4")
    expect(notice).to_be_in_viewport()


def test_a_page_says_when_javascript_is_off(person):
    page = person(PHONE, java_script_enabled=False).page
    page.goto("/learn/")
    notice = page.locator("noscript p")
    expect(notice).to_be_visible()
    assert "JavaScript is off" in notice.inner_text()


def test_a_table_fills_the_screen_of_a_browser_that_does_not_know_dvh(person, site):
    def with_an_unknown_unit(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("dvh", "unknown"))

    player = person(PHONE)
    player.page.goto(f"/games/{site.guest().deal()}/")
    player.wait_for_cards()
    usual = box_of(player.page.locator("#board"))
    player.page.route("**/*.css", with_an_unknown_unit)
    player.page.reload()
    player.wait_for_cards()
    assert box_of(player.page.locator("#board")) == usual
