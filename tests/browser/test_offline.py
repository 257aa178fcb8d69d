"""The service worker, the offline game and upgrades. Only here do browsers allow workers."""

import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAN_NAME, PHONE, SETTLE_MS, assert_accessible_in_both_themes
from tests.support.cards import CLASSIC, first_set
from tests.support.services import is_listening, wait_until

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const requests = await (await caches.open(name)).keys();
    kept[name] = requests.map(({ url }) => new URL(url).pathname);
  }
  return kept;
}"""
KEPT_PAGE = "caches.match('/offline/', {ignoreVary: true}).then(page => page.text())"
SKIP_AHEAD_AND_PICK = """([ms, cards]) => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + ms;
  for (const code of cards) document.querySelector(`[data-card="${code}"]`).click();
}"""


@pytest.fixture(autouse=True)
def running_again(site):
    if not is_listening(site.port):
        site.start()


def kept_files(page):
    """Waits until the worker keeps the edition that this page asks for, and no other."""
    edition = page.locator("link[rel=manifest]").get_attribute("data-edition")

    def is_kept():
        kept = page.evaluate(KEPT)
        return list(kept) == [f"offline-{edition}"] and all(kept.values())

    wait_until(is_kept)
    return page.evaluate(KEPT)[f"offline-{edition}"]


def version_of(page):
    return page.locator("script[src$='/theme.js']").get_attribute("src").split("/")[2]


def take_sets_quickly(player, count=27):
    """Fresh cards ignore taps for a moment, which the page's clock is made to skip."""
    for _ in range(count):
        if player.sees_the_result():
            return
        cards = first_set(player.table())
        player.page.evaluate(SKIP_AHEAD_AND_PICK, [SETTLE_MS, list(cards)])
        expect(player.card(cards[0])).to_have_count(0)


@contextmanager
def proxy_with_no_site(port):
    class BadGateway(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

        do_HEAD = do_GET  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", port), BadGateway) as proxy:
        Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_with_the_site_down_a_page_gives_way_to_the_game_and_comes_back(person, site):
    player, idler = person(service_workers="allow"), person(service_workers="allow")
    for each in (player, idler):
        each.page.goto("/")
        kept_files(each.page)
    game = idler.sit_with(site.guest())
    site.stop()

    idler.page.reload()
    expect(idler.page.locator("#no-server")).to_contain_text("The site cannot be reached")
    with proxy_with_no_site(site.port):
        player.page.goto("/lobby/")
        expect(player.page.locator("#no-server")).to_contain_text("The site cannot be reached")
        player.take_a_set()
    site.start()

    expect(idler.page.locator("#scores li")).to_have_count(2)
    assert idler.page.url.endswith(f"/games/{game}/")
    assert idler.table() == list(CLASSIC[:12])
    player.button("Go back").click()
    expect(player.page.locator("#live")).to_be_visible()


def test_nothing_private_is_kept_and_the_game_follows_the_person(person, site):
    player = person(service_workers="allow")
    page = player.page
    page.goto("/accounts/signup/")
    player.sign_up("hedwig")
    page.locator(".site-tools [data-opens=settings]").click()
    page.get_by_label("Card colours").select_option("contrast")
    expect(page.locator("#settings-note")).to_have_text("Saved to your account.")
    for address in ("/api/v1/me/", "/users/hedwig/", "/accounts/"):
        page.goto(address)
    page.locator(".site-tools .languages summary").click()
    page.locator(".site-tools [name=language][value=de]").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")

    files = kept_files(page)
    assert [each for each in files if not each.startswith(("/static/", "/strings/"))] == [
        "/offline/"
    ]
    kept_page = page.evaluate(KEPT_PAGE)
    assert kept_page == site.http.get("/offline/", headers={"Accept-Language": "de"}).text
    assert not re.search("hedwig|csrf|account-token", kept_page)
    page.goto("/offline/")
    expect(page.locator("html")).to_have_attribute("data-palette", "contrast")

    player.context.clear_cookies()
    page.goto("/")
    page.goto("/offline/")
    expect(page.locator("html")).to_have_attribute("data-palette", "standard")


def test_on_plain_http_the_offline_game_works_without_a_worker(person, site):
    player = person()
    player.page.goto(f"http://{LAN_NAME}:{site.port}/")
    assert not player.page.evaluate("'serviceWorker' in navigator")
    player.page.evaluate("localStorage['offline-game'] = '{\"deck\": [1], \"moves\": 7}'")

    player.page.get_by_role("link", name="Play offline").click()

    player.wait_for_cards()
    player.take_a_set()
    expect(player.page.locator("#scores strong")).to_have_text("1")


def test_installing_is_offered_where_the_browser_can_do_it(person):
    android, iphone = person(PHONE), person(PHONE, locale="en-GB")
    android.page.goto("/")
    expect(android.page.get_by_role("link", name="Play offline")).to_be_visible()
    expect(android.button("Install Tercet")).to_be_hidden()
    android.page.evaluate(
        """dispatchEvent(Object.assign(new Event("beforeinstallprompt"),
             { prompt: () => document.body.dataset.prompted = "yes" }))"""
    )
    android.button("Install Tercet").click()
    expect(android.page.locator("body")).to_have_attribute("data-prompted", "yes")

    iphone.page.add_init_script("navigator.standalone = false")
    iphone.page.goto("/")
    iphone.button("Install Tercet").click()
    expect(iphone.page.get_by_role("dialog")).to_contain_text("Add to Home Screen")


def test_an_upgrade_renews_open_pages_and_the_offline_game_and_loses_nothing(
    person, site, tmp_path
):
    player, visitor = person(service_workers="allow"), person()
    page, host = player.page, site.guest()
    page.goto("/")
    old_files, old = kept_files(page), version_of(page)
    player.sit_with(host)
    visitor.page.goto("/lobby/")
    room = visitor.context.new_page()
    room.goto(f"/games/{site.guest().open()}/")
    name = room.get_by_label("Your name", exact=True)
    given_name = name.input_value()
    name.fill("Half a na")
    cards = first_set(player.table())
    player.pick(cards[:2])

    site.stop()
    # The fingerprint covers this library's version, so this is an upgrade like any other.
    (tmp_path / "sitecustomize.py").write_text(
        "import drf_spectacular_sidecar as library; library.__version__ += '.1'"
    )
    site.env["PYTHONPATH"] = str(tmp_path)
    told = {"url_or_predicate": re.compile("upgrading.js"), "timeout": 120_000}
    with page.expect_response(**told), room.expect_response(**told):
        site.start()

    expect(visitor.page.locator(f"script[src*='{old}']")).to_have_count(0)
    expect(visitor.page.locator("#live")).to_be_visible()
    # The player has cards in hand, so theirs is still the old page, and its late imports work.
    assert (version_of(page), player.picked()) == (old, list(cards[:2]))
    page.locator(".site-tools [data-opens=settings]").click()
    expect(page.get_by_label("Card colours")).to_be_visible()
    page.keyboard.press("Escape")
    with page.expect_navigation():
        player.pick(cards[2:])
    player.wait_for_cards()
    new = version_of(page)
    assert new == version_of(visitor.page) != old
    assert not set(cards) & set(player.table())
    assert (version_of(room), name.input_value()) == (old, "Half a na")
    with room.expect_navigation():
        name.fill(given_name)
    assert version_of(room) == new
    page.goto("/")
    assert kept_files(page) == [each.replace(old, new) for each in old_files]
    assert page.evaluate(KEPT_PAGE) == site.http.get("/offline/").text


def test_after_one_visit_a_whole_game_needs_no_server(person, site):
    player = person(PHONE, service_workers="allow")
    page = player.page
    page.goto("/")
    kept_files(page)
    site.stop()
    player.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto("/offline/")
    player.wait_for_cards()
    expect(page.locator("#no-server")).to_be_hidden()
    assert_accessible_in_both_themes(page)
    taken = player.take_a_set()
    # Two cards make a set with only one third.
    table = player.table()
    first, second, _third = a_set = first_set(table)
    player.pick([first, second, next(card for card in table if card and card not in a_set)])
    expect(player.status).to_contain_text(re.compile(r"Not a set \(−1, \+5 s\)\. \w+: "))

    page.reload()
    player.wait_for_cards()
    assert player.table() == table
    assert not set(taken) & set(table)
    expect(page.locator("#scores strong")).to_have_text("0")
    page.locator("#table [data-opens=settings]").click()
    page.get_by_label("Card colours").select_option("contrast")
    expect(page.locator("html")).to_have_attribute("data-palette", "contrast")
    page.keyboard.press("Escape")
    take_sets_quickly(player)

    expect(page.locator("#result-title")).to_have_text(re.compile(r"2\d sets in \d+:\d\d"))
    expect(page.locator("#result")).to_contain_text("The time includes 5 s for wrong claims.")
    expect(page.locator("#highlights")).to_contain_text("Your first best on this device")
    assert_accessible_in_both_themes(page)
    page.get_by_role("link", name="Play again").click()
    expect(page.locator("#scores strong")).to_have_text("0")
    page.locator("#ask-resign").click()
    page.locator("#confirm-resign").click()
    expect(page.locator("#result-title")).to_have_text("Game over")
    expect(page.locator("#best-times li")).to_have_count(1)
