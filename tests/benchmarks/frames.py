"""How long the browser's frames take in play, on a processor that is slowed fourfold."""

import random

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.sites import site
from tests.support.browsing import LAPTOP, PHONE, SETTLE_MS, Person
from tests.support.cards import CLASSIC, first_set
from tests.support.services import find_program

SLOWDOWN = 4
SETS = 20
TABLES = [("phone", PHONE, 2), ("laptop", LAPTOP, 2), ("laptop", LAPTOP, 100)]

# A frame is long from 50 ms on, which is also where the browser begins to report them.
WATCH = """() => {
    Object.assign(window, { frames_ms: [], long_ms: [], shift: 0 });
    const observe = (type, note) =>
        new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type });
    observe("long-animation-frame", ({ duration }) => long_ms.push(duration));
    observe("layout-shift", ({ value }) => { shift += value });
    let last = performance.now();
    const tick = (now) => {
        frames_ms.push(now - last);
        last = now;
        requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
}"""

# Playwright's own taps and locators run long scripts in the page, which would be measured too.
CENTRES = """codes => codes.map((code) => {
    const box = document.querySelector(`[data-card="${code}"]`).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
})"""
IS_GONE = """code => !document.querySelector(`[data-card="${code}"]`)"""


def report():
    print(f"\nframes, over {SETS} sets at a slowdown of {SLOWDOWN}", flush=True)
    program = find_program("chromium-headless-shell", "chromium", package="chromium")
    with site("default") as server, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        for name, device, seats in TABLES:
            player = Person(browser, server.url, **device, reduced_motion="no-preference")
            frames, long, shift = _play(server, player, seats)
            player.context.close()
            p99 = sorted(frames)[len(frames) * 99 // 100]
            worst = f" (worst {max(long):.0f} ms)" if long else ""
            print(
                f"{name}, {seats} players: {len(frames)} frames, p99 {p99:.0f} ms, "
                f"{len(long)} long{worst}, layout shift {shift:.4f}",
                flush=True,
            )


def _play(server, player, seats):
    """The player and a rival take turns to take a set."""
    rival, *others = server.guests(seats - 1)
    deck = random.Random(1).sample(CLASSIC, len(CLASSIC))
    game = rival.open(deck=deck, rules={"max_players": seats})
    for other in others:
        other.send(game, "join")
    player.join(f"/games/{game}/", "Sam")
    rival.send(game, "start")
    player.wait_for_cards()
    page = player.page
    expect(page.locator(".dealt")).to_have_count(0)
    # The first gesture of a page starts the browser's sound, which is no part of play.
    page.keyboard.press("Escape")
    page.wait_for_timeout(1000)
    chrome = player.context.new_cdp_session(page)
    chrome.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(WATCH)
    tap = page.touchscreen.tap if player.has_touch else page.mouse.click
    for turn in range(SETS):
        cards = first_set(rival.view(game)["table"])
        if turn % 2:
            rival.claim(game, cards)
        else:
            for centre in page.evaluate(CENTRES, cards):
                tap(*centre)
                page.wait_for_timeout(150)
        page.wait_for_function(IS_GONE, arg=cards[0], polling=200)
        page.wait_for_timeout(3 * SETTLE_MS)
    assert sum(rival.scores(game)) == SETS
    return page.evaluate("[frames_ms, long_ms, shift]")
