import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAPTOP, PHONE, assert_accessible_in_both_themes


@pytest.fixture
def player(person):
    def make(name, device=LAPTOP):
        somebody = person(device)
        somebody.page.goto("/accounts/signup/")
        somebody.sign_up(name)
        return somebody

    return make


def toast(somebody):
    return somebody.page.locator(".toast")


def challenge(sender, name):
    sender.page.goto(f"/users/{name}/")
    sender.page.get_by_role("link", name=f"Challenge {name}").click()
    sender.page.get_by_label("Variant", exact=True).select_option("quads")
    sender.page.get_by_label("Rated game").check()
    assert_accessible_in_both_themes(sender.page)
    sender.button("Send the challenge").click()
    expect(toast(sender)).to_contain_text(f"Waiting for {name}")


def test_a_challenge_is_declined_and_then_accepted_on_a_phone(player):
    ada, bob = player("ada"), player("bob", PHONE)
    bob.page.goto("/rankings/")
    challenge(ada, "bob")
    expect(toast(bob)).to_contain_text("ada challenges you to a rated game: Quads.")
    assert_accessible_in_both_themes(bob.page)
    bob.button("Decline").click()
    expect(toast(ada)).to_contain_text("bob declined your challenge.")
    expect(bob.page).to_have_url(re.compile("/rankings/"))

    challenge(ada, "bob")
    bob.button("Accept").click()
    for each in (ada, bob):
        each.wait_for_cards()
        expect(toast(each)).to_have_count(0)
    assert ada.page.url == bob.page.url


def test_a_profile_offers_no_challenge_while_its_player_is_blocked(player):
    ada, _ = player("adele"), player("bert")
    ada.page.goto("/users/bert/")
    link = ada.page.get_by_role("link", name="Challenge bert")
    ada.button("Block").click()
    expect(ada.button("Unblock")).to_be_visible()
    expect(link).to_have_count(0)
    ada.button("Unblock").click()
    expect(link).to_be_visible()


def test_a_stranger_is_fetched_from_warming_up_when_another_taps_play_rated(player):
    cy, di = player("cyd", PHONE), player("dia")
    cy.page.goto("/lobby/")
    cy.button("Play rated").click()
    expect(toast(cy)).to_contain_text("Looking for an opponent")
    cy.button("Warm up alone").click()
    cy.wait_for_cards()

    di.button("Play rated").click()
    expect(di.page).to_have_url(re.compile("/games/"))
    expect(cy.page).to_have_url(di.page.url)
    di.wait_for_cards()
    cy.wait_for_cards()
    assert cy.table() == di.table()
