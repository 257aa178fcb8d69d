from collections.abc import Sequence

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


def next_round(seeds: Sequence[int], rounds: Sequence[Round]) -> list[list[int]]:
    """After pairing by hand, the Berger round that is due may no longer fit."""
    met, count = meetings(rounds), round_count(len(seeds))
    for index in range(len(rounds), len(rounds) + count):
        tables = berger(seeds, index % count)
        if not any(met[tuple(table)] for table in tables):
            return tables
    return pair_in_twos(seeds, rounds)
