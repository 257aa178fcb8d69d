import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import LAPTOP, Person, launch
from tests.support.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser(need):
    # By module: while Playwright runs, Django refuses to touch the database in this thread.
    with sync_playwright() as playwright:
        yield need(lambda: launch(playwright))


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), env={"TERCET_RATE_LIMITS": "on"}) as running:
        yield running


@pytest.fixture
def person(browser, site):
    """Makes people with a browser each. A script error or a breach of the CSP fails the test."""
    people = []

    def make(device=LAPTOP, **options):
        people.append(Person(browser, site.url, **device, **options))
        return people[-1]

    yield make
    for each in people:
        # Playwright can hang for good when a context closes in the middle of a navigation.
        each.page.wait_for_load_state()
        each.page.close()
        each.page.context.close()
    assert [fault for each in people for fault in each.faults] == []
