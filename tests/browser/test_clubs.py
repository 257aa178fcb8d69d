from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes
from tests.support.events import Desk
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
    # The hall's clock is replaced below, so its browser must not be handed on.
    hall, phone = person(timezone_id="UTC").page, person(PHONE).page
    phone.goto(f"/{league.path}")
    expect(phone.locator(".event-scores s").first).to_be_visible()
    assert_accessible_in_both_themes(phone)

    # Where Print leads from a table that is cut short.
    phone.add_init_script("window.print = () => { document.title = 'Printed'; }")
    phone.goto(f"/{league.path}?all#print")
    expect(phone).to_have_title("Printed")
    assert phone.url.endswith("?all")

    hall.clock.install()
    hall.goto(f"/{league.path}projector/")
    totals = hall.locator("tbody strong")
    expect(totals).to_have_text(["10", "10", "5"])
    correct(first, {"Ann": 1, "Bo": 2, "Cy": 3})
    hall.clock.fast_forward(15_000)
    expect(totals).to_have_text(["10", "10", "7"])


def test_an_organiser_ticks_members_and_confirms_a_roster_on_a_phone(person, site):
    organiser = person(PHONE)
    page = organiser.page
    page.goto("/clubs/")
    page.get_by_role("link", name="Make a club").click()
    organiser.sign_up("olga")
    page.get_by_label("Name of the club").fill("Tuesdays")
    organiser.button("Make the club").click()
    code = page.locator(".club-code").inner_text()
    club = page.url.split("/clubs/")[1].split("/")[0]
    for member in site.players("zoe_bronte", "cy99", "bo_lind", *(f"m{n}" for n in range(10))):
        Desk.ok(member.post(f"clubs/{club}/members/", {"code": code}), 201)
    page.get_by_role("link", name="New event").click()
    page.get_by_label("Name", exact=True).fill("Club night")
    organiser.button("Create it").click()

    page.get_by_role("link", name="Enter members").click()
    organiser.button("All").click()
    expect(page.locator("[data-tick-count]")).to_contain_text("14")
    organiser.button("None").click()
    page.get_by_label("Find a name").fill("Brontë, Zoë")
    page.get_by_label("Find a name").press("Enter")
    assert_accessible_in_both_themes(page)
    organiser.button("Add them").click()

    page.get_by_role("link", name="Add a roster").click()
    page.get_by_label("Paste the names").fill("Bo Lind\nCyril Novak")
    organiser.button("Preview").click()
    page.get_by_label("Bo Lind is").uncheck()
    page.get_by_text("1 name fits no member").click()
    page.get_by_label("Cyril Novak").fill("cy9")
    page.get_by_label("Cyril Novak").press("Enter")
    expect(page.get_by_text("no member called")).to_be_visible()
    page.get_by_label("Cyril Novak").fill("cy99")
    organiser.button("Add them").click()
    entered = page.locator("#desk-entries summary bdi")
    expect(entered).to_have_text(["zoe_bronte", "Bo Lind", "cy99"])
