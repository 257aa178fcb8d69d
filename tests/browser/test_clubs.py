from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes
from tests.support.seasons import League, correct


def test_a_newcomer_joins_by_a_link_talks_and_is_removed(person):
    ada, bob = person(), person(PHONE)
    ada.page.goto("/clubs/")
    ada.page.get_by_role("link", name="Make a club").click()
    ada.sign_up("ada")
    ada.page.get_by_label("Name of the club").fill("Night owls")
    ada.page.get_by_label("For members only").check()
    ada.button("Make the club").click()

    bob.page.goto(ada.page.get_by_label("Link for joining this club").input_value())
    bob.page.get_by_role("main").get_by_role("link", name="Sign up").click()
    bob.sign_up("bob")
    bob.button("Join the club").click()
    bob.page.get_by_label("Message").fill("Hello, owls")
    bob.button("Send").click()
    expect(ada.page.locator("#chat-log")).to_contain_text("Hello, owls")
    assert_accessible_in_both_themes(ada.page)

    ada.page.get_by_role("link", name="Members", exact=True).click()
    ada.page.get_by_role("listitem").filter(has_text="bob").get_by_text("Manage").click()
    ada.button("Remove from the club").click()
    expect(ada.button("Let them join again")).to_be_visible()
    expect(bob.page.get_by_text("There is nothing at this address.")).to_be_visible()


def test_a_projected_season_follows_a_correction_and_a_phone_shows_what_was_dropped(person, site):
    league = League(*site.players("organiser"), best=1)
    first = league.night({"Ann": 3, "Bo": 2, "Cy": 1})
    league.night({"Ann": 1, "Bo": 2})
    hall, phone = person().page, person(PHONE).page
    phone.goto(f"/{league.path}")
    expect(phone.locator(".event-scores s").first).to_be_visible()
    assert_accessible_in_both_themes(phone)

    hall.clock.install()
    hall.goto(f"/{league.path}projector/")
    totals = hall.locator("tbody strong")
    expect(totals).to_have_text(["10", "10", "5"])
    correct(first, {"Ann": 1, "Bo": 2, "Cy": 3})
    hall.clock.fast_forward(15_000)
    expect(totals).to_have_text(["10", "10", "7"])
