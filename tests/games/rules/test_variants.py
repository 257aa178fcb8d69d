"""Chains, puzzles, hints, late joins, and the limit on a table's size."""

import random

import pytest

from games.rules.dealing import make_deck
from games.rules.errors import RulesError
from tests.support.cards import (
    A_SET,
    ANOTHER_SET,
    CLASSIC,
    KNOWN,
    NOT_A_SET,
    TWELVE_WITH_14_SETS,
    all_sets,
    sets_in,
)
from tests.support.kinds import long
from tests.support.playthroughs import play_at_random
from tests.support.table import BUILT_IN, Table, rules_of


class TestChain:
    @pytest.fixture
    def table(self):
        table = Table("chain")
        assert table.claim(0, A_SET).outcome == "ok"
        return table

    def test_the_next_set_reuses_one_card_and_only_two_are_dealt(self, table):
        assert table.claim(1, ["0000", "0010", "0020"]).outcome == "ok"
        assert (table.view["last_set"], table.view["deck_left"]) == (["0000", "0010", "0020"], 64)

    def test_a_set_that_was_good_a_moment_ago_is_late(self, table):
        assert table.claim(1, ANOTHER_SET) == ("late", "already_taken", "ada was first.")
        assert table.claim(1, A_SET).outcome == "late"

    def test_a_set_that_never_was_good_breaks_the_chain(self, table):
        outcome, code, detail = table.claim(1, CLASSIC[12:15])
        assert (outcome, code, table.scores) == ("wrong", "broken_chain", [1, -1])
        assert "exactly 1 card of the last set. It uses none" in detail

    def test_later_on_it_must_have_followed_the_set_before(self, table):
        table.claim(0, ["0000", "0010", "0020"])
        assert table.claim(1, CLASSIC[12:15]).outcome == "wrong"
        assert table.claim(1, ["0001", "0011", "0021"]).outcome == "late"

    def test_cards_are_added_until_a_chained_set_is_there(self):
        # Three sets lie on the table, but none shares a card with the first.
        plane = [f"11{shading}{number}" for shading in "012" for number in "012"]
        table = Table("chain", deck=[*A_SET, *plane, "1200", "1201", "1202", "2200"])
        table.claim(0, A_SET)
        assert len(table.cards) == 15


class TestPuzzle:
    def puzzle(self, players, **keys):
        return Table("puzzle", players=players, deck=TWELVE_WITH_14_SETS, sets=14, **keys)

    def test_each_set_scores_once_and_the_cards_stay(self):
        table = self.puzzle(2)
        table.claim(0, A_SET)
        assert table.claim(1, A_SET[::-1]) == (
            "late",
            "already_found",
            "ada has already found that set.",
        )
        assert (table.cards, table.view["found"], table.scores) == (
            TWELVE_WITH_14_SETS,
            [A_SET],
            [1, 0],
        )

    def test_it_ends_when_all_are_found(self):
        table = self.puzzle(2)
        for number, cards in enumerate(sets_in(table.cards)):
            assert table.status == "playing"
            table.claim(number % 2, cards)
        assert (table.status, table.column("rank")) == ("finished", [1, 1])

    @pytest.mark.parametrize(("players", "score", "penalty_ms"), [(1, 0, 5000), (2, -1, 0)])
    def test_a_wrong_claim_costs_time_alone_and_a_point_in_company(
        self, players, score, penalty_ms
    ):
        table = self.puzzle(players)
        assert table.claim(0, NOT_A_SET).outcome == "wrong"
        assert (table.scores[0], table.view["penalty_ms"]) == (score, penalty_ms)

    def test_the_answers_show_only_at_the_end(self):
        table = self.puzzle(1)
        table.claim(0, A_SET)
        assert table.view["missed"] == []
        table.send(0, "resign")
        assert len(table.view["missed"]) == 13

    @pytest.mark.parametrize("kind", ["call", "more_cards", "hint"])
    def test_it_has_none_of_the_races_commands(self, kind):
        assert self.puzzle(1).send(0, kind).outcome == "refused"

    @pytest.mark.parametrize("slug", [slug for slug in BUILT_IN if rules_of(slug).play == "puzzle"])
    def test_every_deal_has_exactly_its_sets(self, slug):
        rules, generator = rules_of(slug), random.Random(3)
        tables = {make_deck(rules, generator)[: rules.table] for _ in range(60)}
        assert len(tables) == 60
        assert {len(all_sets(rules, table)) for table in tables} == {rules.sets}

    def test_a_puzzle_that_is_hard_to_find_is_still_new_each_time(self):
        rules, generator = rules_of("puzzle", table=27, sets=14), random.Random(1)
        tables = {frozenset(make_deck(rules, generator)[:27]) for _ in range(6)}
        assert [len(sets_in(table)) for table in tables] == [14] * 6

    def test_given_cards_are_kept_or_refused(self):
        deck = make_deck(rules_of("puzzle"), random.Random(0), A_SET)
        assert (list(deck[:3]), len(sets_in(deck[:12])), sorted(deck)) == (A_SET, 6, CLASSIC)
        with pytest.raises(RulesError, match="exactly 6 sets"):
            make_deck(rules_of("puzzle"), random.Random(0), TWELVE_WITH_14_SETS)


class TestHints:
    @pytest.mark.parametrize("keys", [{}, {"play": "puzzle", "sets": 14}])
    def test_each_marks_one_more_card_of_one_set(self, keys):
        table = Table(deck=TWELVE_WITH_14_SETS, hints=True, **keys)
        marked = []
        for player in (0, 1, 0):
            table.send(player, "hint")
            assert table.view["hinted"][:-1] == marked
            marked = table.view["hinted"]
        assert table.send(0, "hint").code == "all_hinted"
        assert table.claim(1, marked).outcome == "ok"
        assert (table.view["hinted"], table.column("hints")) == ([], [2, 1])
        table.send(0, "hint")
        assert len(table.view["hinted"]) == 1

    def test_they_are_a_house_rule(self):
        assert Table().send(0, "hint").code == "not_in_these_rules"

    def test_a_table_without_a_set_has_none(self):
        deck = KNOWN["boards"]["classic_20_cards_no_set"].split()
        assert Table("tabletop", deck=deck, hints=True).send(0, "hint").code == "no_set"


def test_a_late_join_is_a_move():
    table = Table(late_join=True, max_players=3)
    table.claim(0, A_SET)
    assert [table.send(player, "join").code for player in (2, 3)] == ["", "game_full"]
    assert table.claim(2, ANOTHER_SET).outcome == "ok"
    assert (table.scores, table.moves[1]["type"], table.moves[1]["seat"]) == ([1, 0, 1], "join", 2)


def test_an_ultra_set_names_the_card_that_completes_it():
    table = Table("ultra")
    assert table.claim(0, ["0001", "0010", "0002", "0020"]).outcome == "ok"
    assert table.events[0]["completed_by"] == "0000"


def test_45_cards_without_a_set_force_a_table_of_48():
    deck = KNOWN["boards"]["five_properties_45_cards_no_set"].split()
    assert len(Table("five-properties", deck=deck).cards) == 48


def test_a_table_stops_growing_at_its_limit():
    # With only three values of each property, no four cards can differ in any.
    table = Table("quads-256", match="standard", deck=CLASSIC)
    assert (len(table.cards), table.view["ending"]) == (64, "table_full")


@pytest.mark.parametrize("purity", ["any", long("impure")])
@pytest.mark.parametrize(("size", "chain"), [(3, 0), (3, 1), (3, 2), (4, 0), (4, 1), (4, 2)])
def test_rules_that_are_accepted_for_a_large_pack_play_out(size, chain, purity):
    keys = {"match": "standard", "set_size": size, "chain": chain, "purity": purity}
    try:
        ending = play_at_random("quads-256", size, **keys).view["ending"]
    except RulesError:
        ending = "refused"
    assert ending in (("refused", "played_out") if chain else ("played_out",))
