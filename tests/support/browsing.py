"""A person at a real browser."""

import socket

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.support.cards import CLASSIC, first_set
from tests.support.clients import PASSWORD
from tests.support.services import find_program, wait_until

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}

# A name that the site knows as its own, and that browsers do not trust as they do localhost.
LAN_NAME = f"{socket.gethostname().lower()}.local"

# A little over the time for which the board ignores taps on a new card.
SETTLE_MS = 350


def launch(playwright):
    # The shell is Chromium without its windows, which take much of a test's time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = find_program(*names, package=names[0])
    flags = [
        f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
        # No page lives long enough to repay the optimising compilers, which axe keeps busy.
        "--js-flags=--no-opt --no-maglev",
        # Drawing directly is less work than imitating a graphics card.
        "--disable-gpu",
        "--disable-software-rasterizer",
    ]
    return playwright.chromium.launch(executable_path=program, args=flags)


def box_of(locator):
    """Playwright finds an element and then measures it. One redrawn in between has no box."""
    return wait_until(locator.bounding_box)


def assert_accessible(page, status=200):
    """The status is checked too, since an error page or a blank one has no faults either."""
    assert page.evaluate("performance.getEntriesByType('navigation')[0].responseStatus") == status
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    _assert_no_violations(page)


def assert_accessible_in_both_themes(page, status=200):
    """For a page in the light theme. Only the rules on colour can differ in the dark one."""
    assert_accessible(page, status)
    _choose_theme(page, "dark")
    _assert_no_violations(page, runOnly=["color-contrast", "link-in-text-block"])
    _choose_theme(page, "light")


def _choose_theme(page, theme):
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)


def _assert_no_violations(page, **options):
    script = "options => axe.run(options).then(({violations}) => ({violations}))"
    results = AxeResults(page.evaluate(script, options | {"resultTypes": ["violations"]}))
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


class Person:
    def __init__(self, browser, url, **options):
        self.url = url
        self.has_touch = options.get("has_touch", False)
        # Without a graphics card, drawing the animations is much of a test's work.
        options.setdefault("reduced_motion", "reduce")
        # Each would fetch the offline game, and `route` does not see what passes through one.
        options.setdefault("service_workers", "block")
        self.context = browser.new_context(base_url=url, **options)
        self._open_page()

    def _open_page(self):
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._watch_console)
        self.status = self.page.locator("#status")

    def _watch_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def close_pages(self):
        for page in self.context.pages:
            # Playwright can hang for good when a context closes in the middle of a navigation.
            page.wait_for_load_state()
            page.close()

    def come_back_as_a_stranger(self):
        """Only the cache is kept. Fetching the static files is much of a short test's work."""
        self._open_page()
        self.context.clear_cookies()
        chrome = self.context.new_cdp_session(self.page)
        chrome.send("Storage.clearDataForOrigin", {"origin": self.url, "storageTypes": "all"})
        chrome.detach()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def sign_up(self, name, email=""):
        """From the page for it."""
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.get_by_label("E-mail (optional)").fill(email)
        for field in self.page.locator("[type=password]").all():
            field.fill(PASSWORD)
        self.button("Sign up").click()
        expect(self.page.locator(".site-tools summary bdi")).to_have_text(name)

    def log_in(self, name, password=PASSWORD):
        self.page.goto("/accounts/login/")
        self.page.get_by_label("Name or e-mail").fill(name)
        self.page.get_by_label("Password", exact=True).fill(password)
        self.button("Log in").click()
        expect(self.page.locator(".site-tools summary bdi")).to_have_text(name)

    def host(self):
        """Opens a room from the home page, and returns the link in it."""
        self.page.goto("/")
        self.button("Play with friends").click()
        expect(self.button("Start the game")).to_be_visible()
        return self.page.get_by_label("Link to this game", exact=True).input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name", exact=True).fill(name)
        self.button("Join the game").click()
        expect(self.button("Leave")).to_be_visible()

    def sit_with(self, host, ruleset="classic", deck=CLASSIC, name="Sam", **fields):
        """Plays against a caller of the API, who can give the deck."""
        game = host.open(ruleset, deck=deck, **fields)
        self.join(f"/games/{game}/", name)
        host.send(game, "start")
        self.wait_for_cards()
        return game

    def wait_for_cards(self):
        expect(self.page.locator("[data-card]").first).to_be_visible()

    def card(self, code):
        return self.page.locator(f'[data-card="{code}"]')

    def table(self):
        """The cards by slot, with None for a gap."""
        return [card for card, _ in self._slots()]

    def picked(self):
        return [card for card, pressed in self._slots() if pressed == "true"]

    def _slots(self):
        script = "all => all.map(slot => [slot.dataset.card ?? null, slot.ariaPressed])"
        slots = self.page.locator("#board button").evaluate_all(script)
        assert slots, f"{self.page.url} shows no table"
        return slots

    def pick(self, cards):
        for code in cards:
            self.card(code).tap() if self.has_touch else self.card(code).click()

    def wait_until_gone(self, cards):
        expect(self.card(cards[0])).to_have_count(0)
        self.page.wait_for_timeout(SETTLE_MS)

    def take_a_set(self):
        cards = first_set(self.table())
        self.pick(cards)
        self.wait_until_gone(cards)
        return cards

    def sees_the_result(self):
        """For a player of a race or a puzzle. The result is fetched once the board is done with."""
        if self.page.locator("#board.inert").count():
            expect(self.page.locator("#result")).to_be_visible()
        return self.page.locator("#result").is_visible()
