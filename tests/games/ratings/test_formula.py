from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ratings.formula import Skill, rate

skills = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))
scores = st.lists(st.integers(0, 4), min_size=2, max_size=6)
tables = st.lists(st.tuples(skills, st.integers(0, 4)), min_size=2, max_size=6)


def ranks_of(scores):
    return [1 + sum(other > score for other in scores) for score in scores]


@given(skills, scores)
@pytest.mark.long
def test_among_equals_a_better_place_never_gains_less(skill, scores):
    after = zip(ranks_of(scores), rate([skill] * len(scores), ranks_of(scores)), strict=True)
    for (rank, one), (worse, other) in combinations(sorted(after), 2):
        assert one.mu > other.mu if rank < worse else one.mu == pytest.approx(other.mu)


@given(tables, st.randoms())
def test_seat_order_does_not_matter(table, generator):
    def outcome(seats):
        rated = rate([table[s][0] for s in seats], ranks_of([table[s][1] for s in seats]))
        return [figure for _, skill in sorted(zip(seats, rated, strict=True)) for figure in skill]

    seats = list(range(len(table)))
    assert outcome(generator.sample(seats, len(seats))) == pytest.approx(outcome(seats))


@given(tables)
def test_a_win_never_lowers_the_rating(table):
    before, ranks = [skill for skill, _ in table], ranks_of([score for _, score in table])
    for old, new, rank in zip(before, rate(before, ranks), ranks, strict=True):
        assert new.rating >= old.rating or rank > 1 or max(ranks) == 1


def test_sharing_a_win_with_a_beginner_costs_an_expert_nothing():
    expert = Skill(45, 8)
    assert rate([expert, Skill(5), Skill(5)], [1, 1, 3])[0].rating == expert.rating
