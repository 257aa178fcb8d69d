import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from tests.support.events import new_event, play_round
from tests.support.kinds import long
from tournaments.formats import arena
from tournaments.formats.tables import Seat, Table, meetings

KINDS = [
    ("swiss", 2, 0),
    ("swiss", 2, 8),
    ("swiss", 3, 0),
    ("swiss", 6, 4),
    ("round_robin", 2, 2),
    ("knockout", 2, 0),
    ("knockout", 3, 0),
    ("knockout", 4, 0),
]


def fewest_rematches(entries, met, may_have_bye):
    """By trying every pairing."""

    @cache
    def search(rest):
        if not rest:
            return 0
        return min(
            bool(met[rest[0], b]) + search(tuple(e for e in rest[1:] if e != b)) for b in rest[1:]
        )

    if len(entries) % 2 == 0:
        return search(tuple(entries))
    return min(search(tuple(e for e in entries if e != bye)) for bye in may_have_bye)


def check_swiss_in_twos(event, paired, asked):
    playing, met = [e for e in event.contenders() if e not in asked], meetings(event.rounds)
    byes = Counter(t.entries[0] for tables in event.rounds for t in tables if t.bye == 1)
    fewest = [entry for entry in playing if byes[entry] == min(byes[e] for e in playing)]
    assert all(table.entries[0] in fewest for table in paired if table.bye == 1)
    rematches = sum(bool(met[tuple(table.entries)]) for table in paired)
    assert rematches == (fewest_rematches(playing, met, fewest) if len(playing) <= 14 else 0)


@pytest.mark.parametrize("fields", [range(2, 14), long(range(14, 66))], ids=["small", "large"])
@pytest.mark.parametrize(("kind", "size", "final"), KINDS)
def test_events_of_2_to_65_with_withdrawals_late_entries_absences_and_ties(
    kind, size, final, fields
):
    for entries in (n for n in fields if kind != "round_robin" or n < 14 or n == 65):
        generator = random.Random(entries)
        event = new_event(
            kind, entries, size, final, rounds=7 if kind == "swiss" and entries % 3 else None
        )
        for _ in range(80):
            if len(contenders := event.contenders()) < 2:
                break
            is_swiss = kind == "swiss" and not event.is_in_knockout
            asked = {e: 0.5 for e in contenders if is_swiss and generator.random() < 0.04}
            paired = event.pair(byes=asked)
            seated = [entry for table in paired for entry in table.entries]
            assert paired == event.pair(byes=asked)
            assert len(set(seated)) == len(seated)
            assert set(seated) >= set(contenders)
            assert all(
                len(table.seats) <= size and (len(table.seats) == 1) == (table.bye is not None)
                for table in paired
            )
            if is_swiss and size == 2:
                check_swiss_in_twos(event, paired, asked)
            event = play_round(event, paired, generator, absence=0.08)
            late = [max(event.seeds) + 1] if is_swiss and generator.random() < 0.3 else []
            active = {entry for entry in event.active if generator.random() > 0.03} | set(late)
            event = replace(event, seeds=[*event.seeds, *late], active=active)
        assert len(event.contenders()) < 2, "it never ended"
        ranks = [row.rank for row in event.standings()]
        assert (len(ranks), ranks[0], ranks) == (len(event.seeds), 1, sorted(ranks))
        if kind == "round_robin":
            assert set(meetings(event.rounds).values()) == {1}


@pytest.mark.parametrize("entries", range(2, 12))
def test_in_a_round_robin_everybody_meets_once(entries):
    event = new_event("round_robin", entries)
    while len(event.contenders()) > 1:
        event = play_round(event, event.pair(), random.Random(0))
    assert all(meetings(event.rounds)[pair] == 1 for pair in combinations(event.seeds, 2))
    sat_out = [
        (t.entries[0], t.bye) for tables in event.rounds for t in tables if t.bye is not None
    ]
    assert sorted(sat_out) == [(entry, 0) for entry in event.seeds if entries % 2]


def test_the_berger_tables_for_six():
    event, seen = new_event("round_robin", 6), []
    for _ in range(3):
        seen.append([table.entries for table in event.pair()])
        event = play_round(event, event.pair(), random.Random(0))
    assert seen == [[[1, 6], [2, 5], [3, 4]], [[6, 4], [5, 3], [1, 2]], [[2, 6], [3, 1], [4, 5]]]


@pytest.mark.parametrize(
    ("kind", "entries", "size", "expected"),
    [
        ("swiss", 7, 2, [[1, 4], [2, 5], [3, 6], [7]]),
        ("swiss", 5, 4, [[1, 3, 5], [2, 4]]),
        ("knockout", 8, 2, [[1, 8], [4, 5], [2, 7], [3, 6]]),
        ("knockout", 5, 2, [[1], [4, 5], [2], [3]]),
        ("knockout", 8, 4, [[1, 4, 5, 8], [2, 3, 6, 7]]),
    ],
)
def test_first_rounds(kind, entries, size, expected):
    assert [table.entries for table in new_event(kind, entries, size).pair()] == expected


@pytest.mark.parametrize("entries", [64, 65, 70, 99])
def test_five_rounds_of_fours_have_no_repeat_and_share_the_short_tables(entries):
    event, generator = new_event("swiss", entries, 4, rounds=5), random.Random(entries)
    for _ in range(5):
        event = play_round(event, event.pair(), generator)
    assert set(meetings(event.rounds).values()) == {1}
    short = Counter(
        e for tables in event.rounds for t in tables if len(t.seats) < 4 for e in t.entries
    )
    assert max(short.values(), default=0) <= 2


@pytest.mark.processes
def test_a_large_field_is_paired_by_score_without_rematches():
    event, generator = new_event("swiss", 301), random.Random(0)
    while len(event.contenders()) > 1:
        points, paired = {row.entry: row.points for row in event.standings()}, event.pair()
        assert sum(points[t.entries[0]] != points[t.entries[-1]] for t in paired) < 20
        event = play_round(event, paired, generator)
    assert set(meetings(event.rounds).values()) == {1}


def won(winner, loser):
    return [Table(1, (Seat(winner, rank=1), Seat(loser, rank=2)), finished=True)]


def test_an_arena_doubles_points_after_two_wins_until_the_run_ends():
    draw = [Table(1, (Seat(1, rank=1), Seat(2, rank=1)), finished=True)]
    assert arena.scores([won(1, 2)] * 4 + [draw, won(1, 2)])[0][1] == [1, 1, 2, 2, 1, 1]


def test_an_arena_pairs_neighbours_but_not_twice_running_if_there_is_another():
    rounds, standing = [won(1, 2), won(3, 4)], [1, 2, 3, 4, 5, 6]
    assert arena.pair(standing, dict.fromkeys([1, 3, 5, 6], 5), rounds) == [[1, 3], [5, 6]]
    assert arena.pair(standing, {1: 5, 2: 5}, rounds) == []
    assert (
        arena.pair(standing, {1: 30, 2: 30}, rounds)
        == arena.pair([1, 2], {1: 5, 2: 5}, rounds)
        == [[1, 2]]
    )
    assert arena.pair(standing, {1: 5, 3: 4, 6: 20}, rounds) == [[1, 6]]


def test_pairing_by_hand_keeps_the_shape_of_a_bracket():
    paired = new_event("knockout", 7).pair([[2, 3]], {6: 1})
    assert [table.entries for table in paired] == [[6], [4, 5], [2, 3], [7, 1]]
    with pytest.raises(ValueError, match="no room for another bye"):
        new_event("knockout", 8).pair(byes={1: 1})


@pytest.mark.parametrize("entries", range(4, 12))
def test_a_round_robin_is_whole_after_a_first_round_by_hand(entries):
    event, generator = new_event("round_robin", entries), random.Random(0)
    event = play_round(event, event.pair([[1, 2]], {3: 1} if entries % 2 else {}), generator)
    while len(event.contenders()) > 1:
        event = play_round(event, event.pair(), generator)
    assert all(meetings(event.rounds)[pair] == 1 for pair in combinations(event.seeds, 2))
    assert not any(table.bye for tables in event.rounds for table in tables)


@pytest.mark.parametrize("entries", [*range(4, 12), 20])
def test_a_round_robin_is_whole_however_it_is_paired_by_hand(entries):
    event, generator = new_event("round_robin", entries), random.Random(entries)
    while len(event.contenders()) > 1:
        met, wishes = meetings(event.rounds), []
        for pair in combinations(generator.sample(event.seeds, entries), 2):
            if not met[pair] and all(set(pair).isdisjoint(wish) for wish in wishes):
                wishes.append(pair)
        event = play_round(event, event.pair(wishes), generator)
    assert all(meetings(event.rounds)[pair] == 1 for pair in combinations(event.seeds, 2))


@pytest.mark.parametrize("entries", range(4, 12))
def test_one_table_by_hand_in_a_later_round_costs_a_round_robin_no_extra_round(entries):
    event, generator = new_event("round_robin", entries), random.Random(entries)
    event = play_round(event, event.pair(), generator)
    event = play_round(event, event.pair([[1, 2]]), generator)
    while len(event.contenders()) > 1:
        event = play_round(event, event.pair(), generator)
    assert len(event.rounds) == event.planned_rounds
