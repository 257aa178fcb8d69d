from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible_in_both_themes


def test_an_organiser_sets_up_next_weeks_event_and_then_every_weeks(person):
    ada = person(timezone_id="Europe/Paris")
    page, first = ada.page, date.today() + timedelta(days=2)  # noqa: DTZ011
    page.goto("/tournaments/new/")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    ada.sign_up("ada")
    page.get_by_label("Name", exact=True).fill("Club night #1")
    page.get_by_label("Start", exact=True).fill(f"{first}T19:30")
    ada.button("Create it").click()
    page.get_by_label("Add an entry by name").fill("Noor")
    ada.button("Add").click()
    expect(page.locator("#desk-entries")).to_contain_text("Noor")
    page.once("dialog", lambda dialog: dialog.accept())
    ada.button("Cancel the event").click()

    ada.button("Run it again with these players").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Club night #2")
    expect(page.locator("#desk-entries")).to_contain_text("Noor")

    page.get_by_role("main").get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Start", exact=True)).to_have_value(f"{first + timedelta(7)}T19:30")
    page.get_by_label("Repeats").select_option("Every week")
    ada.button("Save").click()
    expect(page.get_by_text(f"every {first:%A} at 19:30, Europe/Paris time")).to_be_visible()
    page.get_by_role("link", name="Dates").click()
    page.get_by_role("button", name="Skip").nth(2).click()
    expect(page.get_by_role("button", name="Bring back")).to_have_count(1)
    assert_accessible_in_both_themes(page)
