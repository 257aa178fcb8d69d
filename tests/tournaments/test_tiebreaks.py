"""Examples worked out by hand. Each row is rank, name, points and the tie-breaks named."""

import pytest

SWISS = ("buchholz_cut1", "buchholz", "sonneborn_berger")


@pytest.mark.long
def test_buchholz_its_cut_and_sonneborn_berger(new_desk):
    desk = new_desk("ABCDEF")
    desk.play(AD=(5, 1), BE=(5, 1), CF=(3, 3))
    desk.play(AB=(5, 1), CD=(5, 1), EF=(1, 5))
    desk.play(AC=(3, 3), BF=(5, 1), DE=(5, 1))
    assert desk.standings(*SWISS) == [
        (1, "A", 2.5, 4, 5, 4),  # met D 1, B 2, C 2
        (2, "C", 2, 4, 5, 3),  # F 1½, D 1, A 2½
        (3, "B", 2, 4, 4, 1.5),  # E 0, A 2½, F 1½
        (4, "F", 1.5, 4, 4, 1),
        (5, "D", 1, 4.5, 4.5, 0),
        (6, "E", 0, 3.5, 4.5, 0),
    ]


@pytest.mark.long
def test_byes_and_a_withdrawal(new_desk):
    desk = new_desk("ABCDE")
    desk.play(AB=(5, 1), CD=(5, 1), byes={"E": 1})
    desk.withdraw("D")
    desk.play(AC=(5, 1), BE=(5, 1))
    desk.play(AE=(5, 1), byes={"B": 0, "C": 0.5})
    # Adjusted: A 3; B 1½, never playing after its bye; C 1½; D 1 for two missed rounds; E 1.
    assert desk.standings(*SWISS) == [
        (1, "A", 3, 3, 4, 4),  # B 1½, C 1½, E 1
        (2, "C", 1.5, 4, 5.5, 1.75),  # D 1, A 3, and a dummy of 1½ that is cut though D is lower
        (3, "E", 1, 4.5, 5.5, 1),  # a dummy of 1, B 1½, A 3
        (4, "B", 1, 4, 5, 1),  # A 3, E 1, a dummy of 1
        (5, "D", 0, 1.5, 1.5, 0),  # C 1½, and two dummies of 0
    ]


@pytest.mark.long
def test_forfeits_and_the_caps_on_a_dummy(new_desk):
    desk = new_desk("ABCDE")
    desk.play(AB=(0, None), CD=(5, 1), byes={"E": 1})
    desk.play(AC=(5, 1), BE=(1, 5), byes={"D": 0})
    desk.play(AE=(None, 0), BC=(1, 5), byes={"D": 1})
    # D's asked-for bye stays 0, since a pairing bye is playing again.
    assert desk.standings(*SWISS) == [
        (1, "E", 3, 3.5, 3.5, 3.5),  # a dummy capped at 1½ by the rounds, B 0, one capped at A's 2
        (2, "C", 2, 3, 3, 1),  # D 1, A 2, B 0
        (3, "A", 2, 2, 4, 2),  # a dummy capped at B's 0, C 2, and its own absence at 2, cut
        (4, "D", 1, 3, 4, 1),
        (5, "B", 0, 5, 5, 0),
    ]


@pytest.mark.long
def test_a_later_forfeit_is_not_playing_again_and_a_late_entry_missed_its_rounds(new_desk):
    desk = new_desk("AB", rounds=3)
    desk.play(AB=(5, 1))
    desk.post("entries/", {"name": "C"})
    desk.play(AC=(5, 1), byes={"B": 0})
    desk.play(BC=(None, 0), byes={"A": 1})
    # Adjusted: B ½; C 1, its missed round staying 0.
    assert desk.standings("buchholz")[0] == (1, "A", 3, 0.5 + 1 + 1.5)


def test_at_larger_tables_a_term_is_the_mean_and_the_score_comes_last(new_desk):
    desk = new_desk("ABCDEFG", table_size=4, rounds=1)
    desk.play(ABCD=(9, 4, 4, None), EFG=(3, 2, 1))
    assert desk.standings("buchholz", "score") == [
        (1, "A", 1, 0.333333, 9),
        (2, "E", 1, 0.25, 3),
        (3, "B", 0.5, 0.5, 4),
        (3, "C", 0.5, 0.5, 4),
        (5, "F", 0.5, 0.5, 2),
        (6, "G", 0, 0.75, 1),
        (7, "D", 0, 0, 0),
    ]


@pytest.mark.long
def test_a_round_robin_goes_by_the_games_between_the_tied_and_counts_forfeits(new_desk):
    desk = new_desk("ABCD", format="round_robin")
    desk.play(AD=(9, 0), BC=(0, None))
    desk.play(DC=(1, 2), AB=(2, 1))
    desk.play(BD=(20, 0), CA=(3, 3))
    assert desk.standings("direct", "sonneborn_berger") == [
        (1, "A", 2.5, 0, 2.75),
        (2, "B", 2, 0, 1.5),
        (3, "C", 1.5, 0, 1.25),
        (4, "D", 0, 0, 0),
    ]
    desk.result("CA", 4, 3)
    assert [row[:2] for row in desk.standings()] == [(1, "B"), (2, "A"), (3, "C"), (4, "D")]
    desk.result("BD", 0, 1)
    assert desk.standings("direct")[:2] == [(1, "C", 2, 1), (2, "A", 2, 0)]
