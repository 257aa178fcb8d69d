from collections.abc import Sequence

from tournaments.formats.by_hand import rearranged
from tournaments.formats.swiss import pair_in_twos
from tournaments.formats.tables import Round, meetings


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


def next_round(
    entries: Sequence[int], rounds: Sequence[Round], wishes: Sequence[Sequence[int]]
) -> list[list[int]]:
    """The first round may be any. It then decides the order that the Berger tables go by."""
    order = _order(rounds[0]) if rounds else entries
    met, count = meetings(rounds), round_count(len(order))
    schedule = (berger(order, step % count) for step in range(len(rounds), len(rounds) + count))
    for tables in schedule:
        seated = {frozenset(table) for table in tables}
        if not any(met[tuple(table)] for table in tables) and seated.issuperset(
            map(frozenset, wishes)
        ):
            return tables
    # Off the schedule, not everybody may get to meet.
    usual = pair_in_twos(order, rounds) if rounds else berger(order, 0)
    return list(rearranged(dict(enumerate(usual)), wishes).values())


def _order(first: Round) -> list[int]:
    tables = sorted((table.entries for table in first), key=len)
    (one, *last), *pairs = tables
    return [one, *(pair[0] for pair in pairs), *(pair[1] for pair in reversed(pairs)), *last]
