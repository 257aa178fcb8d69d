import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Final

from tournaments.formats.by_hand import PairingError, rearranged
from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.tables import Round, meetings

# Off the schedule, with at most this many games left, several plans for them are compared.
_FEW_GAMES: Final = 120
_PLANS: Final = 20


def round_count(entries: int) -> int:
    return entries - 1 + entries % 2


def berger(seeds: Sequence[int], index: int) -> list[list[int]]:
    """One round of the Berger tables. With an odd field, an entry on its own sits out."""
    circle = round_count(len(seeds))
    first = index * (circle + 1) // 2
    against_last = [seeds[first % circle], *seeds[circle:]]
    others = [
        [seeds[(first + step) % circle], seeds[(first - step) % circle]]
        for step in range(1, (circle + 1) // 2)
    ]
    return [against_last[:: -1 if index % 2 else 1], *others]


def rounds_left(rounds: Sequence[Round]) -> int:
    """The fewest more rounds in which everybody could meet everybody."""
    entries, opponents = _order(rounds[0]), Counter(one for one, _ in meetings(rounds))
    to_meet = [len(entries) - 1 - opponents[entry] for entry in entries]
    games, tables = sum(to_meet) // 2, max(1, len(entries) // 2)
    return max(*to_meet, math.ceil(games / tables))


def next_round(
    entries: Sequence[int], rounds: Sequence[Round], wishes: Sequence[Sequence[int]]
) -> list[list[int]]:
    """The first round may be any. It then decides the order that the Berger tables go by."""
    if not rounds:
        return list(rearranged(dict(enumerate(berger(entries, 0))), wishes).values())
    order, met = _order(rounds[0]), meetings(rounds)
    if any(met[tuple(wish)] for wish in wishes):
        raise PairingError("One of these pairs has met already. In a round robin they meet once.")
    if sum(len(wish) == 1 for wish in wishes) > len(order) % 2:
        raise PairingError("This round has no room for another bye.")
    count = round_count(len(order))
    schedule = (berger(order, step % count) for step in range(len(rounds), len(rounds) + count))
    unplayed = [each for each in schedule if not any(met[tuple(table)] for table in each)]
    if len(unplayed) + len(rounds) == count:
        for tables in unplayed:
            if set(map(frozenset, tables)).issuperset(map(frozenset, wishes)):
                return tables
    return _off_the_schedule(order, met, wishes)


def _off_the_schedule(
    order: Sequence[int], met: Counter[tuple[int, ...]], wishes: Sequence[Sequence[int]]
) -> list[list[int]]:
    """Pairs that have not met, chosen to leave few rounds. Whoever is left over sits out."""
    fixed = [list(wish) for wish in wishes]
    placed, wished = {entry for wish in wishes for entry in wish}, set(map(frozenset, wishes))
    games = [g for g in combinations(order, 2) if not met[g] and frozenset(g) not in wished]

    def plan(attempt: int) -> list[list[tuple[int, int]]]:
        generator = Random(attempt)  # noqa: S311
        planned = [_fullest_round([g for g in games if placed.isdisjoint(g)], generator)]
        left = set(games).difference(planned[0])
        while 0 < len(left) <= _FEW_GAMES:
            planned.append(_fullest_round(sorted(left), generator))
            left.difference_update(planned[-1])
        return planned

    plans = map(plan, range(_PLANS if len(games) <= _FEW_GAMES else 1))
    tables = [*fixed, *map(list, min(plans, key=len)[0])]
    if all(len(table) == 1 for table in tables):
        raise PairingError("With that bye, this round would have no game.")
    seated = {entry for table in tables for entry in table}
    return tables + [[entry] for entry in order if entry not in seated]


def _fullest_round(games: Sequence[tuple[int, int]], generator: Random) -> list[tuple[int, int]]:
    """As many of these games as fit in one round, first for those who have the most to play."""
    to_play = Counter(entry for game in games for entry in game)
    entries = list(to_play)
    index = {entry: at for at, entry in enumerate(entries)}
    costs = (
        (index[a], index[b], generator.randrange(10) - 1000 * (to_play[a] + to_play[b]))
        for a, b in games
    )
    chosen = {frozenset(entries[at] for at in pair) for pair in cheapest_pairs(len(entries), costs)}
    return [game for game in games if frozenset(game) in chosen]


def _order(first: Round) -> list[int]:
    tables = sorted((table.entries for table in first), key=len)
    (one, *last), *pairs = tables
    return [one, *(pair[0] for pair in pairs), *(pair[1] for pair in reversed(pairs)), *last]
