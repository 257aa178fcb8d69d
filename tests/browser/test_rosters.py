import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible


@pytest.fixture
def teacher(person):
    teacher = person(PHONE)
    teacher.page.goto("/accounts/signup/")
    teacher.sign_up("teacher")
    teacher.page.goto("/tournaments/new/")
    teacher.page.get_by_label("Name", exact=True).fill("Club night")
    teacher.button("Create it").click()
    teacher.page.get_by_role("link", name="Add a roster").click()
    return teacher


def test_a_teacher_points_at_columns_a_row_and_an_encoding_on_a_phone(teacher):
    page, text = teacher.page, "Rodzina;Dziecko\nŻak;Łucja\nKęs;Jaś\nRazem;"
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "7b.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    )
    teacher.button("Preview").click()
    names = page.locator(".roster-names li")
    expect(teacher.button("Add them")).to_be_disabled()
    teacher.button("Column 2").click()
    expect(names).to_have_count(3)
    teacher.button("Column 1").click()
    expect(names.first).to_have_text("Dziecko Rodzina")
    teacher.button("Start at row 2").click()
    expect(names).to_have_count(2)
    expect(teacher.button("Start at row 2")).to_be_focused()
    page.get_by_text("Do the letters look wrong?").click()
    page.get_by_role("button", name="Central European").click()
    expect(names).to_have_text(["Łucja Żak", "Jaś Kęs"])
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("listitem").filter(has_text="Razem").get_by_role("button").click()
    expect(names).to_have_count(3)
    teacher.button("Add them").click()
    expect(page.locator("main")).to_contain_text("Added: 3.")
    expect(page.locator("main")).to_contain_text("Łucja Żak")
