import re

from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible


def test_from_signing_up_to_two_children_at_one_tablet(person):
    teacher, tablet = person(), person(PHONE)
    page = teacher.page
    page.goto("/accounts/signup/")
    teacher.sign_up("teacher")
    page.get_by_role("link", name="Make a class").click()
    page.get_by_label("Name of the class").fill("4B")
    page.get_by_label("Paste the names").fill("\n".join(f"Child {n}" for n in range(30)))
    teacher.button("Preview").click()
    teacher.button("Make the class and its cards").click()
    cards = page.locator(".login-card")
    expect(cards).to_have_count(30)
    assert_accessible(page)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    keys = cards.locator(".key").all_inner_texts()
    usernames = cards.locator("h3 + p").all_inner_texts()

    tablet.page.goto(f"/card/#{keys[0]}")
    expect(tablet.page.get_by_role("heading", level=1)).to_contain_text(usernames[0])
    assert_accessible(tablet.page)
    tablet.button("Play").click()
    tablet.wait_for_cards()
    tablet.button("Not you?").click()
    field = tablet.page.get_by_label("Type the key on your card")
    expect(field).to_be_focused()
    field.fill(keys[1].lower().replace("-", " "))
    field.press("Enter")
    expect(tablet.page.get_by_role("heading", level=1)).to_contain_text(usernames[1])
