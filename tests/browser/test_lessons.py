"""A teacher at a laptop, and pupils on phones."""

import re

from playwright.sync_api import expect

from tests.support.browsing import (
    PHONE,
    SETTLE_MS,
    assert_accessible,
    assert_accessible_in_both_themes,
)
from tests.support.login_cards import class_with_cards


def test_a_lesson_from_the_cards_through_a_restart_to_its_end(site, person):
    [colleague] = site.players("colleague")
    club, cards = class_with_cards(colleague, "Ada Quill", "Ben Wren", "Cy Oakshott")
    site.browser("teacher").close()
    colleague.post(f"{club}members/", {"username": "teacher"})
    teacher = person()
    teacher.log_in("teacher")
    desk = teacher.page
    desk.goto(f"/{club}cards/")

    def pupil_with(card):
        pupil = person(PHONE)
        pupil.page.goto("/card/")
        pupil.page.locator("[name=key]").fill(card["key"])
        pupil.page.keyboard.press("Enter")
        pupil.page.wait_for_url(f"{site.url}/")
        return pupil

    ada, ben = map(pupil_with, cards[:2])
    # The call reaches any page, even another game's.
    ada.page.goto("/learn/")
    ben.page.get_by_role("button", name=re.compile("^Play")).first.click()
    ben.page.wait_for_url("**/games/*/")

    desk.get_by_role("link", name="Lesson", exact=True).click()
    expect(desk.get_by_role("heading", name="Here: 2 of 3")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_label("Hide scores").check()
    teacher.button("Start the lesson").click()
    table = site.url + desk.get_by_role("link", name="Watch").get_attribute("href")
    for pupil in ada, ben:
        pupil.page.wait_for_url(table)
    ada.wait_for_cards()
    ada.take_a_set()
    expect(desk.get_by_text("The class has found 1 set.")).to_be_visible()

    teacher.button("Pause all").click()
    paused = ben.page.get_by_text("Your teacher has paused the game.").first
    expect(paused).to_be_visible()
    site.kill()
    expect(desk.locator("#connection")).to_contain_text("cannot be reached")
    site.start()

    late = pupil_with(cards[2])
    teacher.button("Seat").click()
    late.page.wait_for_url(table)
    expect(paused).to_be_visible()
    assert_accessible_in_both_themes(desk)

    desk.goto(f"/{club}lesson/projector/")
    teacher.button("Resume all").click()
    ben.wait_for_cards()
    ben.page.wait_for_timeout(SETTLE_MS)
    ben.take_a_set()
    expect(desk.locator(".total")).to_have_text("2")
    desk.get_by_role("link", name="Discuss a table").click()
    teacher.button("Show a set").click()
    expect(desk.locator(".in-set")).to_have_count(3)

    desk.goto(f"/{club}lesson/")
    teacher.button("End all games").click()
    expect(ada.page.locator("#result")).to_contain_text("You found 1 set.")
    expect(late.page.locator("#result")).to_contain_text("Good try!")
    expect(ada.page.get_by_text("Wait for your teacher.")).to_be_visible()

    teacher.button("Next round").click()
    expect(desk.get_by_role("heading", name="Round 2")).to_be_visible()
    following = site.url + desk.get_by_role("link", name="Watch").get_attribute("href")
    for pupil in ada, ben, late:
        pupil.page.wait_for_url(following)
    teacher.button("End all games").click()
    teacher.button("Finish the lesson").click()
    expect(desk.get_by_text("The lesson is over. The class found 2 sets.")).to_be_visible()
    ada.page.reload()
    expect(ada.page.locator("#result")).to_be_visible()
    expect(ada.page.get_by_text("Wait for your teacher.")).to_be_hidden()
