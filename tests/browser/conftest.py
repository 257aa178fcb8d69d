import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import LAPTOP, PHONE, Person, launch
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


@pytest.fixture(scope="module")
def spare_people(site):
    """Those at a plain laptop or phone whom earlier tests are done with, each with the device."""
    return []


@pytest.fixture
def person(browser, site, spare_people):
    """Makes people with a browser each. A script error or a breach of the CSP fails the test."""
    people = []

    def make(device=LAPTOP, **options):
        device = device | options
        if somebody := next((each for used, each in spare_people if used == device), None):
            spare_people.remove((device, somebody))
            somebody.come_back_as_a_stranger()
        else:
            somebody = Person(browser, site.url, **device)
        people.append((device, somebody))
        return somebody

    yield make
    for device, each in people:
        each.close_pages()
        if device in (LAPTOP, PHONE):
            spare_people.append((device, each))
        else:
            each.context.close()
    assert [fault for _, each in people for fault in each.faults] == []
