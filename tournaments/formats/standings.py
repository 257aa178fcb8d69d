"""Standings, which are never stored: they follow from the results."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tournaments.formats.tiebreaks import Kind, Term, cut_round


class Standing(NamedTuple):
    entry: int
    points: float
    tiebreaks: dict[str, float]
    terms: Sequence[Term] = ()
    # Without rounds: the points of each game, and whether the next counts double.
    games: Sequence[float] = ()
    on_a_run: bool = False
    rank: int = 0

    @property
    def cut_round(self) -> int | None:
        return cut_round(self.terms)

    @property
    def has_played(self) -> bool:
        """Whether it came to a table or, without rounds, scored. A bye does not count."""
        if self.terms:
            return any(term.kind in (Kind.PLAYED, Kind.FORFEIT_WIN) for term in self.terms)
        return bool(self.points or self.tiebreaks.get("score"))

    @property
    def has_earned_a_place(self) -> bool:
        return self.has_played or self.points > 0


def ranked(
    rows: Iterable[Standing], key: Callable[[Standing], tuple[float, ...]]
) -> list[Standing]:
    """Sorts and ranks the rows, the highest key first. Equal ones share a rank."""
    ranks: dict[tuple[float, ...], int] = {}
    return [
        row._replace(rank=ranks.setdefault(key(row), place))
        for place, row in enumerate(sorted(rows, key=key, reverse=True), start=1)
    ]
