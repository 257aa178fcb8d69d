"""The arena: whoever is free plays a neighbour in the standings, and runs of wins count double."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Final

from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.tables import Round, results

RUN_TO_DOUBLE: Final = 2
# Two who have just met wait this long for somebody else to come free.
REMATCH_AFTER_SECONDS: Final = 30
_NEIGHBOURS: Final = 8
_REMATCH: Final = 10**9


def scores(rounds: Sequence[Round]) -> tuple[dict[int, list[float]], dict[int, int]]:
    """Each entry's points game by game, and the run of wins that it is on."""
    points: dict[int, list[float]] = defaultdict(list)
    runs: dict[int, int] = defaultdict(int)
    for table, seat in results(rounds):
        earned = table.points(seat)
        points[seat.entry].append(earned * (2 if runs[seat.entry] >= RUN_TO_DOUBLE else 1))
        runs[seat.entry] = runs[seat.entry] + 1 if earned == 1 else 0
    return points, runs


def pair(
    standing: Sequence[int], waited: Mapping[int, float], rounds: Sequence[Round]
) -> list[list[int]]:
    """`standing` has all who want to play, and `waited` the seconds for those who are free."""
    last = {seat.entry: set(table.entries) for table, seat in results(rounds)}
    free = [(place, entry) for place, entry in enumerate(standing) if entry in waited]
    costs = []
    for one, (place, entry) in enumerate(free):
        for other, (below, rival) in enumerate(free[one + 1 : one + 1 + _NEIGHBOURS], one + 1):
            again = rival in last.get(entry, ()) or entry in last.get(rival, ())
            wait = round(waited[entry] + waited[rival])
            if not again or len(standing) == 2 or wait >= 2 * REMATCH_AFTER_SECONDS:
                # Whoever is left over is the one who has waited least.
                costs.append((one, other, again * _REMATCH + (below - place) ** 2 - 100 * wait))
    return [[free[index][1] for index in each] for each in cheapest_pairs(len(free), costs)]
