"""How the table moves and answers."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    LAPTOP,
    PHONE,
    SETTLE_MS,
    assert_accessible_in_both_themes,
    box_of,
)
from tests.support.cards import A_SET, ANOTHER_SET, CLASSIC, first_non_set, first_set

MOVING = {"reduced_motion": "no-preference"}

# Holds every movement at its start, and keeps what is laid over the cards.
FREEZE = """() => {
    // The scores follow the cards sooner than this, and whatever moves is cleared away later.
    const later = setTimeout;
    window.setTimeout = (run, ms, ...more) => ms < 200 && later(run, ms, ...more);
    new MutationObserver(() => document.getAnimations().forEach((each) => each.pause()))
        .observe(document, { subtree: true, childList: true });
}"""


def centre(locator):
    box = box_of(locator)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_set_flies_to_its_taker_and_cards_in_flight_catch_no_tap(person, site):
    player, rival = person(**MOVING), site.guest()
    page, game = player.page, player.sit_with(rival)
    expect(page.locator(".dealt")).to_have_count(0)
    page.evaluate(FREEZE)
    rival.claim(game, A_SET)
    copies = page.locator("#board .leaving")
    expect(copies).to_have_count(3)
    expect(page.locator("#board [data-card]")).to_have_count(12)
    expect(page.locator("#board .stamp .seat-0")).to_have_count(3)
    # The scores are drawn a moment after the cards.
    score = page.locator("#scores li", has_text=rival.name)
    expect(score.locator("strong")).to_have_text("1")

    motions = page.evaluate("""document.getAnimations().map(({ effect }) => [
        effect.getComputedTiming().endTime, effect.getKeyframes().flatMap(Object.keys)])""")
    assert max(end for end, _ in motions) < 300
    timing = {"offset", "computedOffset", "easing", "composite"}
    assert {name for _, names in motions for name in names} - timing <= {
        "opacity",
        "transform",
        "translate",
        "scale",
    }

    def seek(ms):
        page.evaluate("ms => document.getAnimations().forEach(a => { a.currentTime = ms })", ms)

    seek(0)
    dealt = page.locator(".dealt").first
    assert centre(dealt) == pytest.approx(centre(page.locator("#pile")), abs=2)
    seek(290)
    chip = score.locator(".seat-chip")
    assert centre(copies.first) == pytest.approx(centre(chip), abs=2)

    for ms in (40, 100, 180):
        seek(ms)
        assert page.locator("#board .slot").evaluate_all("""slots => slots.every((slot) => {
            const { x, y, width, height } = slot.getBoundingClientRect();
            return slot.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })""")


def test_each_verdict_has_its_own_mark_and_buzz_without_motion(person, site):
    player, rival = person(PHONE), site.guest()
    page = player.page
    page.add_init_script("window.buzzes = []; navigator.vibrate = (buzz) => buzzes.push(buzz)")
    game = player.sit_with(rival)
    page.evaluate(FREEZE)

    player.pick(first_non_set(player.table()))
    expect(page.locator(".stamp-wrong")).to_have_count(3)
    player.pick(A_SET)
    expect(page.locator(".stamp-ok")).to_have_count(3)

    page.evaluate("""() => {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {
            if (text.includes('"claim"')) window.release = () => send.call(this, text);
            else send.call(this, text);
        };
    }""")
    player.pick(ANOTHER_SET)
    rival.claim(game, ANOTHER_SET)
    page.evaluate("release()")
    expect(page.locator(".slot > .stamp-late")).to_have_count(3)

    buzzes = page.evaluate("buzzes.map(String)")
    assert len(buzzes) == len(set(buzzes)) == 3


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_nothing_shifts_as_sets_are_taken_and_the_table_grows(person, site, device):
    player, rival = person(device, **MOVING), site.guest()
    page, game = player.page, player.sit_with(rival, rules={"extra_cards": "paid"})
    expect(page.locator(".dealt")).to_have_count(0)
    page.evaluate("""() => {
        window.shifted = [];
        new PerformanceObserver((list) => {
            for (const { sources } of list.getEntries())
                shifted.push(...sources.map(({ node }) => node?.cloneNode().outerHTML));
        }).observe({ type: "layout-shift" });
    }""")

    def settle(count):
        expect(page.locator("#board [data-card]")).to_have_count(count)
        page.wait_for_timeout(SETTLE_MS)

    player.take_a_set()
    player.pick(first_non_set(player.table()))
    expect(player.status).to_contain_text("Not a set")
    rival.send(game, "more_cards")
    settle(15)
    rival.claim(game, first_set(player.table()[::-1]))
    settle(12)
    assert page.evaluate("shifted") == []

    # The observer does see a shift.
    page.locator(".table-head").evaluate("head => { head.style.paddingTop = '20px' }")
    page.wait_for_function("() => shifted.length")


def test_a_claim_lays_the_page_out_only_a_few_times(person, site):
    player, rival = person(), site.guest()
    page, game = player.page, player.sit_with(rival)
    rival.take_sets(game, 3)
    expect(page.locator("#found li")).to_have_count(3)
    chrome = player.context.new_cdp_session(page)
    chrome.send("Performance.enable")
    page.evaluate(FREEZE)

    def restylings():
        metrics = chrome.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "RecalcStyleCount")

    before = restylings()
    rival.take_sets(game)
    expect(page.locator("#found li")).to_have_count(4)
    assert restylings() - before < 15


def test_the_board_follows_its_preferences_at_once(person, site):
    player, rival = person(), site.guest()
    page, game = player.page, player.sit_with(rival, rules={"extra_cards": "paid"})
    rival.send(game, "more_cards")
    rival.claim(game, A_SET)
    player.wait_until_gone(A_SET)
    assert player.table() == [None] * 3 + CLASSIC[3:15]

    player.button("Settings").click()
    for way, is_upright in [("Upright", True), ("Sideways", False)]:
        page.get_by_label(way).check()
        box = box_of(player.card(CLASSIC[3]))
        assert (box["height"] > box["width"]) is is_upright
    page.get_by_label("Close the gaps").check()
    page.keyboard.press("Escape")
    expect(page.locator("#board button")).to_have_count(12)
    page.wait_for_timeout(SETTLE_MS)
    for key in "qaz":
        page.keyboard.press(key)
    expect(player.status).to_contain_text("Set!")
    assert rival.view(game)["last_set"] == CLASSIC[14:11:-1]
    assert_accessible_in_both_themes(page)
