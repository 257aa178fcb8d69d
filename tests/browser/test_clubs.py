from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes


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
