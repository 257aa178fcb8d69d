"""A teacher sets practice, and a pupil does it on a phone."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible, assert_accessible_in_both_themes
from tests.support.cards import first_set
from tests.support.login_cards import class_with_cards


def test_a_pupil_starts_practice_in_one_tap_and_the_teacher_sees_it_done(person, site):
    path, [card] = class_with_cards(site.browser("ms-frost").caller(), "Zephyrine Quill")
    teacher, pupil = person(), person(PHONE)
    teacher.log_in("ms-frost")
    teacher.page.goto(f"/{path}practice/")
    for task in ("Learn to spot a set", "Drill: Rush", "Daily challenge"):
        teacher.page.get_by_label("What to practise").select_option(label=task)
        teacher.button("Set it for the class").click()
        expect(teacher.page.get_by_role("heading", name=task)).to_be_visible()

    page = pupil.page
    page.goto(f"/card/#{card['link'].partition('#')[2]}")
    page.get_by_role("link", name="Learn to spot a set").tap()
    expect(pupil.button("Begin")).to_be_visible()
    last = page.evaluate("JSON.parse(document.getElementById('start').text).steps.length")
    page.goto(f"{page.url}?step={last}")
    pupil.wait_for_cards()
    with page.expect_response("**/tutorials/classic/finish/"):
        pupil.pick(first_set(pupil.table()))

    page.goto("/")
    expect(page.get_by_role("link", name="Learn to spot a set Done")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Drill: Rush").tap()
    pupil.wait_for_cards()
    page.goto("/")
    page.get_by_role("button", name="Daily challenge").tap()
    expect(page.locator('[data-card]:not([data-card="?"])').first).to_be_visible()

    teacher.page.reload()
    expect(teacher.page.get_by_text("Done by 1 of 1")).to_have_count(1)
    assert_accessible_in_both_themes(teacher.page)
