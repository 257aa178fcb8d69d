import pytest

from games.rules.commands import Seal
from games.rules.view import make_view
from tests.support.cards import KNOWN, all_sets
from tests.support.table import Table, rules_of

# Slots, with the pack in code order.
PURE, ANOTHER_PURE, IMPURE, NO_SET = (0, 1, 2), (3, 4, 5), (0, 4, 8), (0, 1, 3)
ONLY_IMPURE_SETS = KNOWN["boards"]["consetration_9_cards_no_pure_set_4_impure"].split()


def memory(ruleset="consetration", **options):
    return Table(ruleset, **options)


def flip(table, player, slots):
    return [table.send(player, "flip", slot=slot) for slot in slots][-1]


def pure_partition(cards):
    """The cards as pure sets, by search."""
    if not cards:
        return []
    for found in all_sets(rules_of("consetration"), cards):
        if (
            cards[0] in found
            and (rest := pure_partition([c for c in cards if c not in found])) is not None
        ):
            return [*found, *rest]
    return None


def down_to_impure_sets(**options):
    """Seat 0 has taken six pure sets, and the nine cards left hold none."""
    others = [card for card in rules_of("consetration").cards if card not in ONLY_IMPURE_SETS]
    table = memory(deck=[*pure_partition(others), *ONLY_IMPURE_SETS], **options)
    for first in range(0, 18, 3):
        assert flip(table, 0, range(first, first + 3)).outcome == "ok"
    return table


class TestTurns:
    def test_the_pack_lies_face_down_and_the_first_seat_starts(self):
        table = memory()
        assert (table.cards, table.view["turn"], table.column("turns")) == (["?"] * 27, 0, [1, 0])

    def test_a_set_goes_to_the_pile_and_its_player_goes_again(self):
        table = memory()
        flip(table, 0, PURE[:2])
        assert table.cards[:3] == ["0000", "0010", "?"]
        assert flip(table, 0, PURE[2:]).outcome == "ok"
        assert (table.cards[:4], table.scores) == ([None, None, None, "?"], [3, 0])
        assert flip(table, 0, ANOTHER_PURE).outcome == "ok"
        assert table.send(0, "end_turn").outcome == "ok"
        assert (table.view["turn"], table.scores, table.column("turns")) == (1, [6, 0], [1, 1])

    @pytest.mark.parametrize("end", [lambda t: t.send(0, "end_turn"), lambda t: t.wait(0.001)])
    def test_a_miss_stays_up_until_the_turn_ends(self, end):
        table = memory()
        assert flip(table, 0, NO_SET) == (
            "wrong",
            "not_a_set",
            "Not a set: it fails in shape and shading.",
        )
        table.wait(2.999)
        assert table.cards[:4] == ["0000", "0010", "?", "0100"]
        assert table.view["miss"].startswith("Shape: two ovals and one diamond.")
        end(table)
        assert (table.cards, table.view["turn"], table.view["miss"]) == (["?"] * 27, 1, None)

    @pytest.mark.parametrize(
        ("ruleset", "slots", "words"),
        [
            ("consetration", IMPURE, "A set, but not a pure one"),
            ("consetration-impure", PURE, "A set, but a pure one"),
            ("consetration-wild", PURE, ""),
            ("consetration-wild", IMPURE, ""),
        ],
    )
    def test_purity_decides_which_sets_are_legal(self, ruleset, slots, words):
        outcome, _, detail = flip(memory(ruleset), 0, slots)
        assert (outcome, detail.partition(":")[0]) == ("wrong" if words else "ok", words)

    @pytest.mark.parametrize(
        ("before", "player", "slot", "code"),
        [
            ((), 1, 9, "not_your_turn"),
            ((), 4, 9, "not_a_player"),
            (PURE, 0, 1, "no_card"),
            ((), 0, 27, "no_card"),
            ((), 0, -1, "no_card"),
            ((), 0, "1", "bad_command"),
            ((9,), 0, 9, "already_up"),
            (NO_SET, 0, 9, "turn_over"),
        ],
    )
    def test_a_bad_flip_is_refused_at_no_cost(self, before, player, slot, code):
        table = memory()
        for each in before:
            table.send(0, "flip", slot=each)
        view = table.view
        assert table.send(player, "flip", slot=slot)[:2] == ("refused", code)
        assert table.view == view

    @pytest.mark.parametrize("up", [1, 2])
    def test_a_turn_cannot_end_half_done(self, up):
        table = memory()
        flip(table, 0, PURE[:up])
        assert table.send(0, "end_turn").outcome == "refused"

    def test_the_clock_runs_from_the_last_flip_and_a_card_left_up_is_a_miss(self):
        table = memory()
        table.wait(29)
        table.send(0, "flip", slot=0)
        table.wait(29)
        assert table.view["turn"] == 0
        table.wait(31)
        timeouts = [(move["seat"], move["outcome"]) for move in table.moves[1:]]
        assert timeouts == [(0, "wrong"), (1, "ok")]
        assert (table.cards, table.column("wrong")) == (["?"] * 27, [1, 0])

    def test_a_game_that_only_the_clock_plays_is_abandoned(self):
        table = memory()
        table.wait(3600)
        assert (table.status, table.moves[-1]["at_ms"]) == ("abandoned", 15 * 60_000)

    @pytest.mark.parametrize("command", [{"kind": "flip", "slot": 5}, {"kind": "end_turn"}])
    def test_a_move_from_a_turn_that_has_passed_is_late(self, command):
        table = memory()
        seen = table.view["seq"]
        table.wait(60)
        assert table.view["turn"] == 0
        assert table.send(0, seen=seen, **command).outcome == "late"

    def test_turns_pass_over_who_has_resigned(self):
        table = memory(players=3)
        table.send(0, "flip", slot=0)
        table.send(0, "resign")
        assert (table.view["turn"], table.cards[0]) == (1, "?")
        table.wait(60)
        assert table.view["turn"] == 1

    def test_nobody_moves_for_another_seat(self):
        assert memory().send(1, "flip", slot=0, seat=0).code == "bad_seat"


class TestAnnouncing:
    def test_a_dead_table_does_not_end_by_itself(self):
        table = down_to_impure_sets()
        table.wait(300)
        assert table.status == "playing"

    def test_who_is_right_takes_the_rest_even_out_of_turn_with_cards_up(self):
        table = down_to_impure_sets()
        flip(table, 0, (18, 19))
        assert table.send(1, "announce").outcome == "ok"
        assert (table.status, table.scores, table.column("rank")) == ("finished", [18, 9], [1, 2])
        assert table.cards[18:] == ONLY_IMPURE_SETS
        assert table.send(0, "flip", slot=20).outcome == table.send(0, "announce").outcome == "late"

    @pytest.mark.parametrize(
        ("purity", "cost"),
        KNOWN["consetration_wrong_announcement_before_any_set_costs_cards"].items(),
    )
    def test_overlapping_sets_all_count_against_who_is_wrong(self, purity, cost):
        table = memory(purity=purity)
        outcome, _, detail = table.send(1, "announce")
        assert (outcome, table.view["announcements"][0]["penalty"]) == ("wrong", cost)
        assert f"costs {cost} cards" in detail

    def test_a_penalty_larger_than_the_pile_empties_it_and_play_goes_on(self):
        table = memory()
        flip(table, 0, PURE)
        flip(table, 0, ANOTHER_PURE[:2])
        table.send(0, "announce")
        assert (table.scores, table.view["announcements"][0]["lost"]) == ([0, 0], 3)
        assert table.send(0, "announce").code == "already_announced"
        assert flip(table, 0, ANOTHER_PURE[2:]).outcome == "ok"
        assert (table.scores, table.column("may_announce")) == ([3, 0], [False, True])

    def test_a_large_pile_pays_in_full_and_cards_that_are_up_remain(self):
        table = memory()
        flip(table, 0, range(26))
        table.send(0, "announce")
        assert table.scores == [24 - (3 * 1 + 3), 0]

    def test_an_empty_table_ends_the_game(self):
        table = memory()
        flip(table, 0, range(27))
        assert (table.status, table.scores) == ("finished", [27, 0])

    def test_a_dead_table_ends_once_nobody_may_announce(self):
        others = [card for card in rules_of("consetration").cards if card not in ONLY_IMPURE_SETS]
        table = memory(players=3, deck=pure_partition(others))
        table.send(0, "announce")
        table.send(1, "announce")
        flip(table, 0, range(18))
        assert table.status == "playing"
        table.send(2, "resign")
        assert (table.view["ending"], table.scores) == ("played_out", [18, 0, 0])

    def test_at_the_end_all_cards_turn_up_with_the_sets_that_were_left(self):
        table = memory()
        flip(table, 0, range(24))
        table.send(1, "resign")
        assert table.view["missed"] == [table.cards[24:]] == [["2200", "2210", "2220"]]


class TestAlone:
    def test_the_result_is_misses_plus_one_and_no_clock_runs(self):
        table = memory("consetration-solo", players=1)
        table.send(0, "end_turn")
        for _ in range(2):
            flip(table, 0, NO_SET[:2])
            table.wait(3600)
            flip(table, 0, NO_SET[2:])
            table.wait(3)
        flip(table, 0, range(27))
        assert (table.status, table.column("turns")) == ("finished", [3])

    @pytest.mark.parametrize("cards", [30, 31, 81])
    def test_a_solo_wild_hero_game_works(self, cards):
        keys = {"purity": "any", "pack_size": cards, "min_players": 1, "max_players": 1}
        table = memory("consetration-hero", players=1, **keys)
        flip(table, 0, range(cards // 3 * 3))
        table.send(0, "announce")
        assert (table.status, table.scores) == ("finished", [cards])


class TestFines:
    def test_they_are_off_unless_asked_for(self):
        assert memory().column("fines") == [None, None]

    @pytest.mark.parametrize(("fines", "counts"), [("success", [2, 0]), ("failure", [1, 1])])
    def test_one_for_each_set_or_each_miss_and_for_each_set_behind(self, fines, counts):
        table = memory(fines=fines, time_limit=60)
        flip(table, 0, (*PURE, *ANOTHER_PURE, 6, 7, 9))
        table.wait(3)
        flip(table, 1, (6, 7, 9))
        assert [each["in_play"] for each in table.column("fines")] == counts
        assert [each["behind"] for each in table.column("fines")] == [0, 0]
        table.wait(60)
        assert [each["behind"] for each in table.column("fines")] == [0, 2]

    def test_a_wrong_announcement_costs_fingers_and_wafers(self):
        table = memory("consetration-impure", fines="failure")
        table.send(1, "announce")
        assert table.column("fines")[1] == {"in_play": 0, "behind": 0, "fingers": 90, "wafers": 27}


def test_under_a_seal_an_outsider_is_not_told_what_the_cards_of_a_miss_are():
    table = memory()
    table.apply(0, Seal(sealed=True))
    flip(table, 0, NO_SET)
    assert "solid" in table.view["miss"]
    outside = make_view(table.game, insider=False)
    assert (outside["up"], outside["miss"]) == (list(NO_SET), None)
    assert "solid" not in str({**outside, "rules": None})
