from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes


def test_a_player_finds_a_friend_sees_them_come_and_joins_their_table_in_one_tap(person):
    ada, bob = person(PHONE), person()
    for each, name in (bob, "Bobbin"), (ada, "Ada"):
        each.page.goto("/accounts/signup/")
        each.sign_up(name)
    ada.page.get_by_role("link", name="Find players").tap()
    ada.page.get_by_label("The start of a name").fill("bob")
    ada.button("Search").tap()
    ada.button("Follow").tap()
    expect(ada.page.get_by_role("region", name="People I follow")).to_contain_text("Bobbin")
    assert_accessible_in_both_themes(ada.page)

    ada.page.goto("/")
    friends, offer = ada.page.locator("#friends"), ada.button("Warm up with a bot")
    expect(ada.page.locator("#counts")).to_contain_text("2 online")
    expect(friends).to_contain_text("Bobbin")
    expect(offer).to_be_visible()

    bob.page.goto("/users/")
    bob.page.get_by_label("Hide that I am online").check()
    bob.button("Save").click()
    expect(ada.page.get_by_text("Nobody whom you follow is here")).to_be_visible()

    bob.page.goto("/lobby/")
    bob.button("Open a public table").click()
    table = ada.page.locator("#home-tables a", has_text="Bobbin")
    expect(table).to_be_visible()
    expect(offer).to_be_hidden()
    assert_accessible_in_both_themes(ada.page)
    table.tap()
    expect(ada.button("Leave")).to_be_visible()
