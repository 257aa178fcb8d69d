import random
from fractions import Fraction

import pytest

from tournaments.clubs.seasons.scoring import Placing, points_by_rank, totals

POINTS = [10, 7, 5, 3, 1]


@pytest.mark.parametrize(
    ("ranks", "shares"),
    [
        ([1, 2, 3, 4, 5, 6], {1: 10, 2: 7, 3: 5, 4: 3, 5: 1, 6: 0}),
        ([1, 1, 1, 4], {1: Fraction(22, 3), 4: 3}),
        ([1, 2, 3, 4, 5, 5, 5], {1: 10, 2: 7, 3: 5, 4: 3, 5: Fraction(1, 3)}),
        # A knockout whose final was never played.
        ([2, 2, 3, 3], {2: Fraction(17, 2), 3: 4}),
    ],
)
def test_a_shared_rank_shares_the_mean_of_its_places(ranks, shares):
    assert points_by_rank(ranks, POINTS) == shares


def test_ten_tenths_tie_with_a_whole_point():
    events = {str(week): [Placing(name, 1) for name in "ABCDEFGHIJ"] for week in range(10)}
    events["last"] = [Placing("Z", 1)]
    assert {(row.rank, row.points) for row in totals(events, [1])} == {(1, 1)}


def test_the_worst_events_are_dropped_and_of_equal_ones_the_later():
    wins, loses = [Placing("A", 1), Placing("B", 2)], [Placing("B", 1), Placing("A", 2)]
    first, _ = totals({"1": wins, "2": loses, "3": loses, "4": wins}, POINTS, best=3)
    assert (first.points, [score.counts for score in first.scores]) == (
        27,
        [True, True, False, True],
    )


def test_ties_neither_make_nor_lose_points():
    generator = random.Random(19)
    for _ in range(100):
        scores = sorted(generator.choices(range(4), k=generator.randint(1, 9)))
        placings = [Placing(str(at), scores.index(each) + 1) for at, each in enumerate(scores)]
        table = totals({"only": placings}, POINTS)
        assert sum(row.points for row in table) == sum(POINTS[: len(scores)])
