"""The settings, changed in the middle of a game."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible_in_both_themes, box_of
from tests.support.cards import CLASSIC
from tests.support.services import wait_until

NOTE_LOUDNESS = """
    const ramp = AudioParam.prototype.linearRampToValueAtTime;
    AudioParam.prototype.linearRampToValueAtTime = function (gain, at) {
        window.loudness = gain;
        return ramp.call(this, gain, at);
    };
"""


def test_own_keys_focus_mode_and_volume_apply_at_once_and_last(person, site):
    player, rival = person(), site.guest()
    page, clock = player.page, player.page.locator("#clock")
    page.add_init_script(NOTE_LOUDNESS)
    game = player.sit_with(rival)
    board = box_of(page.locator("#board"))
    player.button("Settings").click()

    page.get_by_label("Focus mode").check()
    expect(page.locator("#scores")).to_contain_text("Sam")
    expect(clock).to_be_hidden()
    expect(page.locator("#scores strong").first).to_be_hidden()
    assert box_of(page.locator("#board")) == board

    page.get_by_label("Volume").fill("35")
    wait_until(lambda: page.evaluate("window.loudness") == 0.03)

    page.get_by_text("Choose your own keys").click()
    player.button("Row 1, column 1: Q").click()
    for key in ("KeyI", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#key-note")).to_contain_text("Space calls a set.")
    assert_accessible_in_both_themes(page)
    for key in ("KeyO", "Escape"):
        page.keyboard.press(key)
    expect(player.card(CLASSIC[3])).to_have_attribute("aria-keyshortcuts", "O")
    player.button("Close").click()

    page.reload()
    player.wait_for_cards()
    for key in ("KeyQ", "KeyI", "KeyO"):
        page.keyboard.press(key)
    assert player.picked() == [CLASSIC[0], CLASSIC[3]]
    player.button("Settings").click()
    page.get_by_text("Choose your own keys").click()
    player.button("Use the standard keys").click()
    expect(player.card(CLASSIC[3])).to_have_attribute("aria-keyshortcuts", "W")

    expect(clock).to_be_hidden()
    rival.send(game, "resign")
    expect(clock).to_be_visible()
