import pytest

from tests.support.cards import (
    A_SET,
    ANOTHER_SET,
    CLASSIC,
    NOT_A_SET,
    TWENTY_WITHOUT_A_SET,
    face_up,
    first_set,
    sets_in,
)
from tests.support.table import Table


class TestClaims:
    def test_a_set_scores_and_new_cards_take_its_slots(self):
        table = Table()
        assert table.claim(1, ANOTHER_SET).outcome == "ok"
        assert table.scores == [0, 1]
        assert table.cards == CLASSIC[:3] + CLASSIC[12:15] + CLASSIC[6:12]
        assert (table.view["deck_left"], table.view["last_set"]) == (66, ANOTHER_SET)

    @pytest.mark.parametrize("penalty", [0, 1, 3])
    def test_a_wrong_claim_costs_the_penalty_and_the_cards_stay(self, penalty):
        table = Table(penalty=penalty)
        assert table.claim(0, NOT_A_SET)[:2] == ("wrong", "not_a_set")
        assert (table.scores, table.cards) == ([-penalty, 0], CLASSIC[:12])

    @pytest.mark.parametrize("cards", [A_SET, NOT_A_SET])
    def test_a_lost_race_is_free_and_names_the_winner(self, cards):
        table = Table()
        table.claim(0, A_SET)
        assert table.claim(1, cards) == ("late", "already_taken", "ada was first.")
        assert table.scores == [1, 0]

    @pytest.mark.parametrize(
        "cards",
        [[], A_SET[:2], [*A_SET, "0010"], ["0010"] * 3, ["0000", "0001", "2222"], ["a", "b", "c"]],
    )
    def test_a_malformed_claim_is_refused_even_with_a_taken_card_in_it(self, cards):
        table = Table()
        table.claim(0, A_SET)
        before = table.view
        assert table.claim(1, cards).outcome == "refused"
        assert table.view == before

    def test_a_spectator_cannot_claim(self):
        assert Table().claim(4, A_SET)[:2] == ("refused", "not_a_player")

    def test_a_sets_time_runs_from_the_last_change_of_the_table(self):
        table = Table()
        table.wait(4)
        table.claim(0, A_SET)
        table.wait(1)
        table.claim(1, ["0010", "0011", "0020"])
        table.wait(1.5)
        table.claim(0, ANOTHER_SET)
        assert [found["took_ms"] for found in table.view["recent_sets"]] == [4000, 2500]


class TestFreeCards:
    def test_twenty_cards_without_a_set_force_a_table_of_21(self):
        table = Table(deck=TWENTY_WITHOUT_A_SET)
        assert table.cards[:20] == TWENTY_WITHOUT_A_SET
        assert (len(table.cards), table.view["deck_left"]) == (21, 60)

    def test_a_large_table_is_not_refilled_and_keeps_its_gaps(self):
        # A second set remains among the last cards, so nothing more is needed.
        deck = [*TWENTY_WITHOUT_A_SET[:12], "0010", "0020", "0100"]
        table = Table(deck=deck)
        table.claim(0, ["0011", "0012", "0010"])
        assert table.cards == [None, None, *deck[2:12], None, "0020", "0100"]
        table.claim(0, ["0101", "0102", "0100"])
        # Three more fill the lowest gaps, and the gap after the last card is dropped.
        assert table.cards[:2] == ["0000", "0001"]
        assert table.cards[4:6] == ["0002", None]
        assert table.cards[12:] == [None, "0020"]

    def test_nobody_need_ask(self):
        assert Table().send(0, "more_cards").outcome == "refused"


class TestAgreedCards:
    @pytest.fixture
    def stuck(self):
        return Table("tabletop", players=3, deck=TWENTY_WITHOUT_A_SET)

    def test_they_come_when_everybody_has_asked_set_or_no_set(self):
        table = Table("tabletop")
        table.send(0, "more_cards")
        assert (len(table.cards), table.view["asked"]) == (12, [0])
        assert table.send(0, "more_cards").code == "already_asked"
        table.send(1, "more_cards")
        assert (len(table.cards), table.view["asked"], table.scores) == (15, [], [0, 0])

    def test_they_come_20_seconds_after_the_first_request_if_there_is_no_set(self, stuck):
        stuck.wait(60)
        stuck.send(0, "more_cards")
        stuck.wait(10)
        stuck.send(1, "more_cards")
        stuck.wait(9.999)
        assert len(stuck.cards) == 12
        stuck.wait(0.001)
        assert len(stuck.cards) == 15
        assert (
            stuck.moves[-1].items()
            >= {
                "at_ms": 80_000,
                "seat": None,
                "type": "timeout",
                "outcome": "ok",
            }.items()
        )

    def test_waiting_brings_none_while_there_is_a_set(self):
        table = Table("tabletop")
        table.send(0, "more_cards")
        table.wait(60)
        assert len(table.cards) == 12

    def test_a_set_clears_the_requests(self):
        table = Table(extra_cards="agreed")
        table.send(0, "more_cards")
        table.claim(1, A_SET)
        table.send(1, "more_cards")
        assert (len(table.cards), table.view["asked"]) == (12, [1])

    def test_the_last_to_hold_out_may_resign(self, stuck):
        stuck.send(0, "more_cards")
        stuck.send(1, "more_cards")
        stuck.send(2, "resign")
        assert len(stuck.cards) == 15


class TestPaidCards:
    def test_they_cost_a_point_until_the_table_is_full(self):
        table = Table("solitaire", players=1)
        outcomes = [table.send(0, "more_cards").outcome for _ in range(4)]
        assert outcomes == ["ok", "ok", "ok", "refused"]
        assert (len(table.cards), table.scores) == (21, [-3])

    def test_a_full_table_without_a_set_may_still_grow(self):
        table = Table("solitaire", players=1, deck=TWENTY_WITHOUT_A_SET, extra=1)
        for _ in range(9):
            assert table.send(0, "more_cards").outcome == "ok"
        assert table.send(0, "more_cards").code == "table_full"

    def test_asking_an_empty_deck_is_free(self):
        table = Table("solitaire", players=1, pack_size=12)
        assert table.send(0, "more_cards").code == "deck_empty"
        assert table.scores == [0]


class TestCalls:
    @pytest.fixture
    def called(self):
        table = Table("tabletop")
        assert table.send(1, "call").outcome == "ok"
        return table

    def test_a_claim_needs_a_call(self):
        assert Table("tabletop").claim(0, A_SET)[:2] == ("refused", "call_first")

    def test_the_caller_has_the_table(self, called):
        assert called.view["caller"] == 1
        assert called.claim(0, A_SET).outcome == "refused"
        assert called.send(0, "call").outcome == "refused"
        assert called.send(1, "call").outcome == "refused"

    @pytest.mark.parametrize(("cards", "score"), [(A_SET, 1), (NOT_A_SET, -1)])
    def test_a_claim_ends_the_call(self, called, cards, score):
        called.claim(1, cards)
        called.wait(10)
        assert (called.view["caller"], called.scores) == (None, [0, score])

    def test_running_out_of_time_is_a_wrong_claim(self, called):
        called.wait(4.999)
        assert called.view["caller"] == 1
        called.wait(30)
        assert (called.view["caller"], called.scores) == (None, [0, -1])
        assert (
            called.moves[-1].items()
            >= {"at_ms": 5000, "seat": 1, "type": "timeout", "outcome": "wrong"}.items()
        )

    def test_a_call_on_a_table_that_has_changed_is_late(self, called):
        seen = called.view["seq"]
        assert called.send(0, "call", seen=seen - 1).outcome == "late"
        called.claim(1, A_SET)
        assert called.send(0, "call", seen=seen).outcome == "late"
        assert called.send(0, "call", seen=seen + 1).outcome == "ok"

    def test_a_caller_who_resigns_frees_the_table(self):
        table = Table("tabletop", players=3)
        table.send(2, "call")
        table.send(2, "resign")
        assert table.send(0, "call").outcome == "ok"

    def test_other_rules_have_no_calls(self):
        assert Table().send(0, "call").outcome == "refused"


class TestTheEnd:
    def test_it_comes_with_the_last_claim(self):
        table = Table(deck=CLASSIC[::2])
        while cards := first_set(table.cards):
            assert table.status == "playing"
            table.claim(0, cards)
        assert (table.status, table.view["deck_left"]) == ("finished", 0)
        assert table.claim(1, face_up(table.cards)[:3]).outcome == "late"
        assert table.column("rank") == [1, 2]

    def test_a_sprint_ends_at_ten_points(self):
        table = Table("sprint")
        table.claim(0, NOT_A_SET)
        for _ in range(11):
            assert table.claim(0, first_set(table.cards)).outcome == "ok"
        assert (table.status, table.view["ending"], table.scores) == ("finished", "target", [10, 0])
        assert table.claim(1, sets_in(table.cards)[0])[:2] == ("late", "game_over")

    def test_equal_scores_share_a_rank(self):
        table = Table(players=3, time_limit=60)
        table.claim(2, A_SET)
        table.claim(0, ANOTHER_SET)
        table.wait(61)
        assert (table.status, table.column("rank")) == ("finished", [1, 3, 1])
        assert (
            table.moves[-1].items()
            >= {
                "at_ms": 60_000,
                "seat": None,
                "type": "time_up",
                "outcome": "ok",
            }.items()
        )

    def test_who_resigns_ranks_last_and_the_last_one_left_wins(self):
        table = Table(players=3)
        table.claim(0, A_SET)
        table.send(0, "resign")
        assert table.status == "playing"
        assert table.claim(0, ANOTHER_SET).code == "resigned"
        table.send(1, "resign")
        assert (table.status, table.column("rank")) == ("finished", [2, 3, 1])

    @pytest.mark.parametrize(("players", "idle"), [(2, 15 * 60), (1, 24 * 3600)])
    def test_an_idle_game_is_abandoned(self, players, idle):
        table = Table(players=players)
        table.wait(idle - 1)
        table.claim(0, A_SET)
        table.wait(idle - 1)
        assert table.status == "playing"
        table.wait(1)
        assert (table.status, table.moves[-1]["type"]) == ("abandoned", "abandon")

    def test_a_timed_game_ends_by_its_clock_instead(self):
        table = Table(time_limit=3600)
        table.wait(3599)
        assert table.status == "playing"
