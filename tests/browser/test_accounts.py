import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAPTOP, PHONE, Person, assert_accessible
from tests.support.cards import A_SET, ANOTHER_SET, NOT_A_SET
from tests.support.mail import Mailbox
from tests.support.server import Server
from tests.support.services import wait_until


def test_from_guest_to_game_to_account_to_replay(person, site):
    player, rival = person(), site.guest()
    page = player.page
    game = player.sit_with(rival, private=True)
    player.pick(NOT_A_SET)
    expect(player.status).to_contain_text("Not a set")
    player.pick(A_SET)
    player.wait_until_gone(A_SET)
    # In the middle of the game.
    page.get_by_role("link", name="Sign up").click()
    player.sign_up("Zoë")
    player.wait_for_cards()
    player.pick(ANOTHER_SET)
    player.wait_until_gone(ANOTHER_SET)
    rival.send(game, "resign")
    expect(page.locator("#result-title")).to_have_text("You win!")

    page.locator(".site-tools summary bdi").click()
    page.get_by_role("link", name="Your games").click()
    expect(page.locator("tbody tr")).to_contain_text("Won")
    page.get_by_role("link", name="Replay").click()
    said = page.locator("#said")
    player.button("Next move").click()
    expect(said).to_contain_text("Zoë claimed wrongly")
    page.keyboard.press("ArrowRight")
    expect(said).to_contain_text("Zoë found a set")
    assert player.picked() == A_SET
    page.get_by_label("Show the sets").check()
    expect(page.locator("#sets-title")).to_have_text("13 sets on this table")
    page.goto(page.get_by_role("textbox", name="Link to this move").input_value())
    expect(page.locator("#position")).to_contain_text("2 of 4")
    page.get_by_label("Move", exact=True).fill("0")
    expect(said).to_have_text("The cards are dealt.")
    page.get_by_label("Speed").select_option("5")
    player.button("Play").click()
    expect(said).to_contain_text("The game is over.")
    assert A_SET[0] not in player.table()


def test_a_password_is_reset_by_mail(browser, tmp_path):
    with Mailbox() as mail, Server(tmp_path, env={"TERCET_EMAIL_URL": mail.url}) as server:
        laptop, phone = (Person(browser, server.url, **device) for device in (LAPTOP, PHONE))
        laptop.page.goto("/accounts/signup/")
        laptop.sign_up("ada", "ada@example.org")
        laptop.page.goto(mail.link_for("ada@example.org"))
        laptop.button("Yes, it is mine").click()

        phone.page.goto("/accounts/login/")
        phone.page.get_by_role("link", name="Forgot your password?").click()
        phone.page.get_by_label("Your e-mail address").fill("ADA@example.org")
        phone.button("Send me a link").click()
        link = mail.link_for("ada@example.org")
        phone.page.goto(link)
        for field in phone.page.locator("[type=password]").all():
            field.fill("two green ovals")
        phone.button("Set password").click()
        expect(phone.page.locator(".site-tools summary bdi")).to_have_text("ada")

        laptop.page.goto(link)
        expect(laptop.page.locator("main")).to_contain_text("has been used")
        laptop.log_in("ada", "two green ovals")
        for each in (laptop, phone):
            each.page.context.close()


def test_preferences_follow_the_account(person, site):
    first, second = person(), person(timezone_id="Europe/London")
    first.page.goto("/accounts/signup/")
    first.button("Settings").click()
    first.page.get_by_label("Dark").check()
    first.button("Close").click()
    first.sign_up("traveller")
    first.button("Settings").click()
    first.page.get_by_label("Colour 1").fill("#2050ff")
    first.page.get_by_label("Time zone").select_option("Pacific/Auckland")
    wait_until(lambda: "Auckland" in first.page.request.get("/api/v1/me/preferences/").text())

    second.log_in("traveller")
    expect(second.page.locator("html")).to_have_attribute("data-theme", "dark")
    second.page.goto("/rulesets/classic/")
    card = second.page.locator(".pack tercet-card[code='0000']").first
    expect(card).to_have_accessible_name("one solid blue oval")
    expect(card.locator("svg")).to_have_css("stroke", "rgb(32, 80, 255)")
    second.button("Settings").click()
    expect(second.page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")


def test_the_next_person_at_a_browser_inherits_no_preferences(person, site):
    shared = person()
    page, root = shared.page, shared.page.locator("html")

    def choose_dark():
        shared.button("Settings").click()
        page.get_by_label("Dark").check()

    page.goto("/accounts/signup/")
    shared.sign_up("night-owl")
    other_tab = page.context.new_page()
    other_tab.goto("/")
    choose_dark()
    expect(page.locator("#settings-note")).to_have_text("Saved to your account.")
    expect(other_tab.locator("html")).to_have_attribute("data-theme", "dark")
    other_tab.close()
    shared.button("Close").click()
    page.locator(".site-tools summary bdi").click()
    shared.button("Log out").click()
    expect(page.locator(".site-tools summary bdi")).not_to_have_text("night-owl")
    expect(root).to_have_attribute("data-theme", "light")

    # Nor does an account that exists take those of the guest who sat here before.
    choose_dark()
    page.reload()
    expect(root).to_have_attribute("data-theme", "dark")
    site.browser("early-bird").close()
    shared.log_in("early-bird")
    expect(root).to_have_attribute("data-theme", "light")
    assert page.request.get("/api/v1/me/preferences/").json() == {}


@pytest.mark.parametrize(("device", "theme"), [(LAPTOP, "dark"), (PHONE, "light")])
def test_a_rated_game_and_the_pages_that_show_it(person, site, device, theme):
    player, [rival] = (
        person(device, color_scheme=theme),
        site.players(f"rival-{theme}"),
    )
    page = player.page
    page.goto("/accounts/signup/")
    player.sign_up(f"climber-{theme}")
    for _ in range(2):
        page.goto("/")
        # The button leads to the queue. This address opens a rated room instead.
        token = page.locator("html").get_attribute("data-account-token")
        page.goto(page.request.post("/rankings/classic/play/", headers={"X-CSRFToken": token}).url)
        expect(page.locator("#rated-note")).to_contain_text("once a second player is here")
        game = page.url.split("/")[-2]
        rival.send(game, "join")
        expect(page.locator("#rated-note")).to_have_text("This game will be rated.")
        player.button("Start the game").click()
        player.wait_for_cards()
        player.take_a_set()
        rival.send(game, "resign")
        expect(page.locator("#summary")).to_contain_text(
            re.compile(rf"climber-{theme} 1\d+\? \+\d+")
        )
    assert_accessible(page)
    own = f"users/climber-{theme}/"
    accounts = ["", "email/", "delete/", "2fa/", "2fa/totp/activate/", "password/reset/"]
    for path in [
        own,
        f"{own}games/",
        "rankings/",
        "bests/",
        "team-bests/",
        f"games/{game}/replay/",
        *(f"accounts/{each}" for each in accounts),
    ]:
        assert page.goto(f"/{path}").ok
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
