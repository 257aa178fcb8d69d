import json
import random
from itertools import pairwise

import pytest

from games.rules import dealing
from games.rules.dealing import deck_of_twin, make_deck, make_twin, puzzle_tables
from games.rules.describe import how_to_play
from games.rules.errors import RulesError
from games.rules.record import ReplayError
from games.rules.solo import team_result
from games.rules.state import Person
from games.rules.verify import verify
from tests.support.cards import A_SET, ANOTHER_SET, CLASSIC, NOT_A_SET, all_sets, first_set, sets_in
from tests.support.kinds import long
from tests.support.table import Table, rules_of


class TestShuffle:
    def test_after_a_set_every_card_lies_somewhere_else(self):
        table = Table("shuffle", deck=random.Random(1).sample(CLASSIC, 81))
        while table.status == "playing":
            before = table.cards
            table.claim(0, first_set(before))
            if table.status == "playing":
                assert table.events[-1] == {"type": "shuffled"}
                assert None not in table.cards
                assert all(old != new for old, new in zip(before, table.cards, strict=False))

    def test_a_claim_on_its_way_is_still_good_and_a_wrong_one_moves_nothing(self):
        table = Table("shuffle")
        seen, before = table.view["seq"], table.cards
        table.claim(0, NOT_A_SET)
        assert table.cards == before
        table.claim(0, A_SET)
        assert table.claim(1, ANOTHER_SET, seen=seen).outcome == "ok"

    def test_the_order_owes_nothing_to_the_cards_in_the_deck(self):
        one, other = (Table("shuffle", deck=CLASSIC[:15] + rest) for rest in ([], CLASSIC[:14:-1]))
        one.claim(0, A_SET)
        other.claim(0, A_SET)
        assert one.cards == other.cards

    def test_the_order_never_changes_since_records_rely_on_it(self):
        table = Table("shuffle")
        table.claim(0, A_SET)
        assert (
            " ".join(table.cards) == "0020 0021 0100 0111 0102 0112 0101 0022 0010 0110 0011 0012"
        )


def solve(table, player=0):
    sets = sets_in(table.cards)
    for cards in sets:
        assert table.claim(player, cards).outcome == "ok"
    return sets


class TestTables:
    def test_the_next_table_comes_with_the_last_set_and_the_last_ends_the_game(self):
        table = Table("puzzle-marathon", tables=2)
        solve(table)
        assert [event["type"] for event in table.events] == ["set", "next_table", "dealt"]
        assert (table.view["table_number"], table.view["found"]) == (2, [])
        solve(table, 1)
        assert (table.view["ending"], table.scores) == ("played_out", [6, 6])

    def test_a_claim_for_the_table_before_is_late_and_free(self):
        table = Table("puzzle-marathon")
        old, seen = table.cards, table.view["seq"]
        sets = solve(table)
        claims = [(sets[-1], {}), (old[:3], {}), (table.cards[:3], {"seen": seen})]
        for cards, fields in claims:
            assert table.claim(1, cards, **fields)[:2] == ("late", "table_finished")
        assert table.column("wrong") == [0, 0]

    def test_a_later_tables_set_gets_the_same_answer_as_any_cards_of_the_deck(self):
        table = Table("puzzle-marathon")
        later = puzzle_tables(table.rules, table.game.setup.deck)[1]
        assert table.claim(0, first_set(later))[:2] == ("refused", "not_on_table")

    def test_a_set_that_comes_again_scores_again(self):
        table = Table("puzzle-marathon", pack_size=9, table=8, sets=8, tables=2)
        assert {*map(frozenset, solve(table))} & {*map(frozenset, solve(table))}
        assert table.scores == [16, 0]

    @pytest.mark.parametrize(
        ("slug", "keys"),
        [
            ("puzzle", {}),
            ("puzzle-basic", {}),
            ("puzzle-quads", {}),
            ("puzzle-ultra", {}),
            long("puzzle", {"sets": 14}),
            long("puzzle", {"match": "ghost", "table": 9, "sets": 2}),
            long("puzzle", {"pack_size": 40, "purity": "pure"}),
        ],
    )
    def test_twenty_tables_and_their_twins_each_have_exactly_their_sets(self, slug, keys):
        rules, generator = rules_of(slug, tables=20, **keys), random.Random(3)
        deck = make_deck(rules, generator)
        twin = deck_of_twin(rules, generator, make_twin(rules, generator, deck), deck)
        for tables in (puzzle_tables(rules, deck), puzzle_tables(rules, twin)):
            assert [len(all_sets(rules, cards)) for cards in tables] == [rules.sets] * 20
            assert {len(set(cards)) for cards in tables} == {rules.table}
            assert all(set(one) != set(other) for one, other in pairwise(tables))

    def test_with_no_effort_to_spend_the_tables_are_disguises_of_the_first(self, monkeypatch):
        rules = rules_of("puzzle-marathon", tables=20)
        first = make_deck(rules, random.Random(0))[:12]
        monkeypatch.setattr(dealing, "SEARCH_EFFORT", 0)
        tables = puzzle_tables(rules, make_deck(rules, random.Random(0), first))
        assert [len(sets_in(cards)) for cards in tables] == [6] * 20
        assert len(set(map(frozenset, tables))) > 15

    @pytest.mark.parametrize(
        ("tamper", "reason"),
        [
            (list.pop, "later tables"),
            (lambda later: later[-1].pop(), "later tables"),
            (lambda later: later.__setitem__(-1, ["3333", *CLASSIC[:11]]), "later tables"),
            (lambda later: later.__setitem__(-1, CLASSIC[:12]), "exactly 6 sets"),
        ],
    )
    def test_a_record_is_checked_even_for_tables_that_were_not_reached(self, tamper, reason):
        table = Table("puzzle-marathon")
        table.send(0, "resign")
        record = json.loads(json.dumps(table.record))
        assert (sorted(record["deck"]), len(record["later_tables"])) == (CLASSIC, 4)
        verify(record)
        tamper(record["later_tables"])
        with pytest.raises(ReplayError, match=reason):
            verify(record)


class TestTeam:
    def test_the_team_reaches_the_target_together_and_pays_for_mistakes_in_time(self):
        table = Table("together", players=3, target=1)
        table.wait(10)
        table.claim(1, NOT_A_SET)
        table.claim(2, NOT_A_SET)
        for player in (0, 1, 0):
            assert table.status == "playing"
            table.claim(player, first_set(table.cards))
        assert (table.view["ending"], table.view["team_score"]) == ("target", 1)
        assert (table.column("rank"), team_result(table.game).time_ms) == ([1, 1, 1], 20_000)

    def test_the_last_member_plays_on_but_sets_no_best(self):
        table = Table("together", target=1)
        table.send(0, "resign")
        table.claim(1, A_SET)
        assert (table.view["ending"], table.column("rank")) == ("target", [2, 1])
        assert team_result(table.game) is None

    def test_bots_do_not_play_on_alone(self):
        table = Table("together", players=3)
        table.game.people[1:] = [Person(None, "Robin", "bot")] * 2
        table.send(0, "resign")
        assert table.view["ending"] == "resigned"

    def test_the_rules_speak_of_no_winner(self):
        told = " ".join(how_to_play(rules_of("together", target=5, hints=True)))
        assert "one team" in told
        assert not [words for words in ("wins", "Against others", "Alone") if words in told]


@pytest.mark.parametrize(
    ("slug", "keys", "reason"),
    [
        ("solitaire", {"cooperative": True}, "at least two players"),
        ("puzzle", {"tables": 2, "pack_size": 9, "table": 9, "sets": 12}, "would be the same"),
        ("puzzle", {"tables": 21}, "20"),
        ("puzzle", {"shuffle": True}, "race"),
        ("classic", {"tables": 2}, "puzzle"),
        ("consetration", {"cooperative": True}, "race"),
    ],
)
def test_a_senseless_mix_is_refused_with_a_reason(slug, keys, reason):
    with pytest.raises(RulesError) as raised:
        rules_of(slug, **keys)
    assert reason in raised.value.fields[next(iter(keys))]


@pytest.mark.parametrize("slug", ["classic", "puzzle"])
def test_a_record_that_uses_none_of_them_does_not_name_them(slug):
    record = Table(slug).record
    names = {"shuffle", "face_down", "tables", "cooperative", "later_tables"}
    assert not names & {*record, *record["rules"]}
