"""A season's arithmetic, in plain Python. Points are fractions, so that a tie is always exact."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple


class Placing(NamedTuple):
    """A line of an event's final standings."""

    player: str
    rank: int
    # Somebody who never came keeps their place from others, and earns nothing for it.
    took_part: bool = True


class Score(NamedTuple):
    event: str
    rank: int
    points: Fraction
    counts: bool = True


class Total(NamedTuple):
    rank: int
    player: str
    points: Fraction
    # In the order of the events.
    scores: Sequence[Score]


def points_by_rank(ranks: Sequence[int], points: Sequence[int]) -> dict[int, Fraction]:
    """Those who share a rank share the mean of the points for the places that they fill.

    The places are counted, and not read from the rank: two absent finalists are both called second,
    and fill the first two places.
    """
    shares, filled = {}, 0
    for rank, level in groupby(sorted(ranks)):
        count = len(list(level))
        shares[rank] = Fraction(sum(points[filled : filled + count]), count)
        filled += count
    return shares


def totals(
    events: Mapping[str, Sequence[Placing]], points: Sequence[int], best: int | None = None
) -> list[Total]:
    """The table, from the top. Players with equal points share a rank."""
    earned: dict[str, list[Score]] = {}
    for event, placings in events.items():
        shares = points_by_rank([placing.rank for placing in placings], points)
        for player, rank, took_part in placings:
            if took_part:
                earned.setdefault(player, []).append(Score(event, rank, shares[rank]))
    rows = [_total(player, scores, best) for player, scores in earned.items()]
    rows.sort(key=lambda row: row.points, reverse=True)
    ranks: dict[Fraction, int] = {}
    return [
        row._replace(rank=ranks.setdefault(row.points, place))
        for place, row in enumerate(rows, start=1)
    ]


def _total(player: str, scores: Sequence[Score], best: int | None) -> Total:
    # The sort is stable, so of two equal scores the later is dropped.
    counted = sorted(scores, key=lambda score: score.points, reverse=True)[:best]
    events = {score.event for score in counted}
    marked = [score._replace(counts=score.event in events) for score in scores]
    return Total(0, player, sum((score.points for score in counted), Fraction()), marked)
