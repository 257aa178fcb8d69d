from itertools import product

import pytest
from django.utils.html import strip_tags

from games.learn.review import review_of
from tests.support.cards import CLASSIC, first_set
from tests.support.table import Table

# With only two values of each property, no three cards are a set.
NO_SET = ["".join(digits) for digits in product("01", repeat=4)][:12]


def stalls_of(table):
    table.send(0, "resign")
    return review_of(table.record).stalls


@pytest.mark.parametrize("extra_cards", ["paid", "agreed"])
def test_a_stall_that_ends_in_more_cards_is_shown_with_the_sets_that_were_missed(extra_cards):
    table = Table(players=1, deck=CLASSIC, extra_cards=extra_cards)
    table.wait(32)
    table.send(0, "more_cards")
    table.wait(1.7)
    table.claim(0, first_set(table.cards))
    longest, second, *_ = stalls_of(table)
    assert (longest.took_ms, longest.brought_cards, longest.table) == (32_000, True, CLASSIC[:12])
    assert longest.sets
    assert (second.took_ms, second.brought_cards, second.ended_by.name) == (1700, False, "ada")


def test_a_stall_at_a_table_without_a_set_says_so():
    table = Table(deck=NO_SET, extra_cards="agreed")
    table.wait(12)
    table.send(0, "more_cards")
    table.wait(20)
    longest, *_ = stalls_of(table)
    assert (longest.took_ms, longest.sets) == (32_000, [])


def test_the_page_says_that_more_cards_ended_a_stall(api, client, clock):
    ada = api("ada")
    game = ada.deal(deck=NO_SET, rules={"extra_cards": "paid"})
    clock.shift(32)
    ada.send(game, "more_cards")
    ada.send(game, "resign")
    page = client.get(f"/games/{game}/review/").text
    assert "32.0 s, until more cards were dealt." in " ".join(strip_tags(page).split())
    assert "No set was lying there" in page
