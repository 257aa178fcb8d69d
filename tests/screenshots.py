"""Takes the README's pictures on a demonstration site of its own: `make screenshots`."""

import subprocess
from io import BytesIO
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import PHONE, SETTLE_MS, Person, launch
from tests.support.cards import CLASSIC, first_set, sets_in
from tests.support.clients import PASSWORD
from tests.support.server import TERCET, SkippingServer, environment

DOCS = Path(__file__).parent.parent / "docs"
HEIGHT, SCALE = 844, 1.5
LAPTOP = {"viewport": {"width": 1280, "height": HEIGHT}, "device_scale_factor": SCALE}
TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": HEIGHT}, "device_scale_factor": SCALE}
GAP, CORNER, BACKGROUND = 30, 24, "#d9d5cc"


def picture_of(person):
    person.page.wait_for_timeout(SETTLE_MS)
    return Image.open(BytesIO(person.page.screenshot()))


def save_side_by_side(name, pictures):
    width = GAP + sum(each.width + GAP for each in pictures)
    sheet, left = Image.new("RGB", (width, pictures[0].height + 2 * GAP), BACKGROUND), GAP
    for each in pictures:
        mask = Image.new("L", each.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *each.size), CORNER, fill=255)
        sheet.paste(each, (left, GAP), mask)
        left += each.width + GAP
    few_colors = sheet.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    few_colors.save(DOCS / name, optimize=True)


def play_a_game_of_three(site, laptop, phone):
    """Returns the laptop's and the phone's table in the middle, and the phone's result."""
    [host] = site.players("Noor")
    game = host.open(deck=Random(3).sample(CLASSIC, len(CLASSIC)))
    laptop.join(f"/games/{game}/", "Maya")
    phone.join(f"/games/{game}/", "Sam")
    host.send(game, "start")

    def take_a_set(player):
        cards = first_set(host.view(game)["table"])
        host.claim(game, cards) if player is host else player.pick(cards)
        phone.wait_until_gone(cards)

    for player in (phone, laptop, host, phone, laptop, host):
        site.skip(6)
        take_a_set(player)
    # A skip can drop the sockets, and the tables would then say who is back.
    for player in (laptop, phone):
        phone.page.wait_for_timeout(5000)
        take_a_set(player)
    laptop.pick(first_set(laptop.table())[:2])
    laptop.page.mouse.move(0, 0)
    tables = [picture_of(laptop), picture_of(phone)]
    takers = cycle((phone, laptop, host, phone, host, laptop, phone))
    while host.view(game)["status"] == "playing":
        site.skip(6)
        take_a_set(next(takers))
    expect(phone.page.locator("#result")).to_be_visible()
    return tables, picture_of(phone)


def play_the_daily(site, player):
    player.page.goto("/")
    player.button("Play the daily").click()
    player.wait_for_cards()
    for cards in sets_in(player.table()):
        site.skip(6)
        player.page.wait_for_timeout(SETTLE_MS)
        player.pick(cards)
    expect(player.page.locator("#result")).to_be_visible()


def take_pictures(site, password_link):
    with sync_playwright() as playwright:
        browser = launch(playwright)
        laptop = Person(browser, site.url, **LAPTOP)
        phone = Person(browser, site.url, **TALL_PHONE, color_scheme="dark")
        tables, result = play_a_game_of_three(site, laptop, phone)
        save_side_by_side("screenshot.png", tables)

        regular = Person(browser, site.url, **TALL_PHONE)
        regular.page.goto(password_link)
        for field in regular.page.locator("[type=password]").all():
            field.fill(PASSWORD)
        regular.button("Set password").click()
        expect(regular.page.locator(".site-tools summary bdi")).to_have_text("demo-heron")
        play_the_daily(site, regular)
        regular.page.goto("/daily/")
        daily = picture_of(regular)
        regular.page.goto("/users/demo-heron/")
        save_side_by_side("phones.png", [result, daily, picture_of(regular)])


def main():
    with TemporaryDirectory() as folder:
        printed = subprocess.check_output([TERCET, "demo"], env=environment(folder), text=True)
        # Its last word is the best player's link, on a port that this server does not have.
        link = urlsplit(printed.split()[-1]).path
        # Skipping ahead gives the sets a person's times, with no waiting.
        with SkippingServer(Path(folder)) as site:
            take_pictures(site, link)


if __name__ == "__main__":
    main()
