"""Standings, which are never stored: they follow from the results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from tournaments.formats import arena
from tournaments.formats.tables import Round, Seat, exact, points_by_entry, results
from tournaments.formats.tiebreaks import Kind, Term, cut_round, figures, terms_by_entry

# What decides between equal points, in order. Only for time is less better.
TIEBREAKS: Final = {
    "swiss": ("buchholz_cut1", "buchholz", "sonneborn_berger", "score"),
    "round_robin": ("direct", "sonneborn_berger", "score"),
    "knockout": (),
    "arena": (),
    "time_trial": ("score", "time_ms"),
}


class Standing(NamedTuple):
    entry: int
    points: float
    tiebreaks: dict[str, float]
    terms: Sequence[Term] = ()
    # In an arena: the points of each game, and whether the next counts double.
    games: Sequence[float] = ()
    on_a_run: bool = False
    rank: int = 0

    @property
    def cut_round(self) -> int | None:
        return cut_round(self.terms)

    @property
    def has_played(self) -> bool:
        """A bye is not enough: it takes coming to a table or, without rounds, scoring."""
        if self.terms:
            return any(term.kind in (Kind.PLAYED, Kind.FORFEIT_WIN) for term in self.terms)
        return bool(self.points or self.tiebreaks.get("score"))

    @property
    def has_earned_a_place(self) -> bool:
        return self.has_played or self.points > 0


def standings_by_points(kind: str, seeds: Sequence[int], rounds: Sequence[Round]) -> list[Standing]:
    def key(row: Standing) -> tuple[float, ...]:
        signs = {name: -1 if name == "time_ms" else 1 for name in TIEBREAKS[kind]}
        return row.points, *(row.tiebreaks[name] * sign for name, sign in signs.items())

    if kind == "arena":
        return ranked(_arena(seeds, rounds), key)
    if kind == "time_trial":
        return ranked(_time_trial(seeds, rounds), key)
    return ranked(_by_rounds(seeds, rounds, round_robin=kind == "round_robin"), key)


def ranked(
    rows: Iterable[Standing], key: Callable[[Standing], tuple[float, ...]]
) -> list[Standing]:
    """The highest key first. Equal ones share a rank, and stay in their order."""
    ranks: dict[tuple[float, ...], int] = {}
    return [
        row._replace(rank=ranks.setdefault(key(row), place))
        for place, row in enumerate(sorted(rows, key=key, reverse=True), start=1)
    ]


def _by_rounds(
    seeds: Sequence[int], rounds: Sequence[Round], *, round_robin: bool
) -> Iterable[Standing]:
    points = points_by_entry(rounds)
    for entry, terms in terms_by_entry(seeds, rounds, round_robin=round_robin).items():
        tiebreaks = figures(terms)
        if round_robin:
            tiebreaks["direct"] = sum(
                term.points
                for term in terms
                if any(points[other.entry] == points[entry] for other in term.opponents)
            )
        yield Standing(entry, points[entry], tiebreaks, terms)


def _arena(seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
    games, runs = arena.scores(rounds)
    for entry in seeds:
        doubles = runs[entry] >= arena.RUN_TO_DOUBLE
        yield Standing(entry, exact(sum(games[entry])), {}, games=games[entry], on_a_run=doubles)


def _time_trial(seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
    played: dict[int, list[Seat]] = defaultdict(list)
    for _, seat in results(rounds):
        played[seat.entry].append(seat)
    for entry in seeds:
        own = played[entry]
        totals: dict[str, float] = {
            "score": sum(seat.score for seat in own),
            "time_ms": sum(seat.time_ms for seat in own if seat.completed),
        }
        yield Standing(entry, sum(seat.completed for seat in own), totals)
