from playwright.sync_api import expect

from tests.support.browsing import assert_accessible
from tests.support.clients import PASSWORD


def test_a_token_from_the_account_page_works_in_the_interactive_docs(person, site):
    programmer, elsewhere = person(), []
    page = programmer.page
    page.on(
        "request",
        lambda request: (
            request.url.startswith((site.url, "data:")) or elsewhere.append(request.url)
        ),
    )
    page.goto("/accounts/signup/?next=/accounts/")
    programmer.sign_up("programmer")
    page.get_by_role("link", name="Manage tokens").click()
    page.get_by_label("Password").fill(PASSWORD)
    programmer.button("Go on").click()
    page.get_by_role("textbox", name="Name").fill("My script")
    programmer.button("Make it").click()
    assert_accessible(page)
    token = page.get_by_label("The token").input_value()

    page.context.clear_cookies()
    page.get_by_role("link", name="The API’s documentation").click()
    programmer.button("Authorize").click()
    page.locator("#auth-bearer-value").fill(token)
    page.locator(".auth-container:has(#auth-bearer-value) [type=submit]").click()
    page.locator(".close-modal").click()
    page.locator('[data-tag="me"]').click()
    page.get_by_text("Whose token this is").click()
    programmer.button("Try it out").click()
    programmer.button("Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"username": "programmer"')
    assert elsewhere == []
