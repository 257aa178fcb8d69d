from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes, box_of
from tests.support.clients import PASSWORD
from tests.support.events import Desk

LONG = "<img src=x> " + "w" * 280


def logged_in(person, site, name, *flags):
    site.browser(name, *flags).close()
    person.log_in(name, PASSWORD)
    return person


def log_of(person):
    return person.page.locator("#chat-log")


def cards_of(person):
    return box_of(person.page.locator("#board"))


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_two_people_talk_from_the_room_to_the_result(person, site):
    ada, sam = logged_in(person(), site, "ada"), person(PHONE)
    sam.join(ada.host(), "Sam")
    expect(sam.page.locator("#chat-text")).to_have_count(0)
    sam.button("Hello!").tap()
    expect(log_of(ada)).to_contain_text("Hello!")
    assert_accessible_in_both_themes(ada.page)
    ada.button("Start the game").click()
    for each in (ada, sam):
        each.wait_for_cards()
    before = [cards_of(ada), cards_of(sam)]

    field = ada.page.get_by_label("Message", exact=True)
    field.press_sequentially("qa z0+")
    assert (field.input_value(), ada.picked()) == ("qa z0+", [])
    field.fill(LONG)
    field.press("Enter")
    sam.button("Chat").tap()
    expect(log_of(sam)).to_contain_text(LONG)
    sam.button("Good luck!").tap()
    expect(log_of(ada)).to_contain_text("Good luck!")
    assert [cards_of(ada), cards_of(sam)] == before
    for each in (ada, sam):
        assert not overlap(box_of(each.page.locator("#chat")), cards_of(each))
        assert_accessible_in_both_themes(each.page)
    field.press("Escape")
    ada.page.keyboard.press("q")
    assert len(ada.picked()) == 1

    with ada.page.expect_popup() as popup:
        ada.page.get_by_role("link", name="Report or mute").last.click()
    popup.value.get_by_role("button", name="Mute in this chat").click()
    expect(popup.value.get_by_role("button", name="Lift the mute")).to_be_visible()
    popup.value.close()
    sam.button("Hello!").tap()
    expect(sam.page.locator("#chat-fault")).to_have_text("You have been muted in this chat.")
    ada.page.reload()
    expect(log_of(ada).locator("p")).to_have_count(3)


def test_a_message_in_an_event_is_reported_and_staff_delete_it(person, site):
    [pest] = site.players("pest")
    desk = Desk(pest)
    reader, staff = (
        logged_in(person(PHONE), site, "bea"),
        logged_in(person(), site, "mo", "--admin"),
    )
    reader.page.goto(f"/{desk.path}")
    desk.post("chat/", {"text": "Rude"})
    with reader.page.expect_popup() as popup:
        reader.page.get_by_role("link", name="Report or mute").tap()
    popup.value.get_by_label("What happened?").fill("An insult")
    assert_accessible_in_both_themes(popup.value)
    popup.value.get_by_role("button", name="Report").tap()
    expect(popup.value.get_by_text("Thank you")).to_be_visible()
    popup.value.close()
    staff.page.goto("/reports/")
    assert_accessible_in_both_themes(staff.page)
    staff.page.get_by_text("Mute", exact=True).click()
    staff.button("For a day").click()
    expect(log_of(reader)).to_be_empty()
    staff.page.get_by_role("link", name="Log", exact=True).click()
    expect(staff.page.locator(".rows li").first).to_contain_text("Muted · pest")
    assert_accessible_in_both_themes(staff.page)


def test_the_talk_goes_on_in_the_rematchs_room(person, site):
    rival, sam, watcher = site.guest(), person(PHONE), person()
    game = sam.sit_with(rival)
    watcher.page.goto(f"/games/{game}/")
    watcher.button("Hello!").click()
    expect(log_of(watcher)).to_contain_text("Hello!")
    expect(watcher.button("Well played!")).to_be_visible()
    expect(watcher.button("One more?")).to_be_hidden()
    sam.page.goto("/")
    sam.page.evaluate("document.getElementById('home-tables').append('Not yet live')")
    rival.open()
    expect(sam.page.locator("#home-tables")).not_to_contain_text("Not yet live")
    expect(sam.page.locator(f'a[href="/games/{game}/"]')).to_have_count(1)

    rival.send(game, "resign")
    rival.post(f"games/{game}/chat/", {"preset": "one_more"})
    sam.page.goto(f"/games/{game}/")
    sam.button("Play again").tap()
    expect(sam.button("Leave")).to_be_visible()
    expect(log_of(sam).get_by_text("One more?")).to_be_in_viewport()
    expect(sam.page.locator("#add-bot")).to_be_hidden()
    assert_accessible_in_both_themes(sam.page)
    sam.button("Invite friends").tap()
    expect(sam.page.get_by_label("Link to this game", exact=True)).to_be_visible()

    sam.button("Leave").tap()
    sam.page.wait_for_url("/")
    sam.page.goto(f"/games/{game}/")
    expect(sam.page.locator("#sitting li")).to_have_count(2)
    expect(sam.button("Play again")).to_be_visible()
