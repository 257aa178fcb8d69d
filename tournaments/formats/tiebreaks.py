"""Buchholz and Sonneborn-Berger. For twos they follow FIDE's rules of March 2026."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean
from typing import Final, NamedTuple

from tournaments.formats.tables import Round, Seat, Table, exact, points_by_entry


class Kind(StrEnum):
    PLAYED = "played"
    PENDING = "still playing"
    FORFEIT_WIN = "won by forfeit"
    FORFEIT_LOSS = "absent"
    BYE = "bye"
    ASKED_BYE = "asked-for bye"
    MISSED = "missed"


_CHOSE_NOT_TO_PLAY: Final = (Kind.ASKED_BYE, Kind.MISSED, Kind.FORFEIT_LOSS)


class Term(NamedTuple):
    """One round of one entry."""

    kind: Kind
    points: float = 0
    score: int = 0
    opponents: tuple[Seat, ...] = ()
    # What the round adds to Buchholz, if anything.
    value: float | None = None

    @property
    def weighted(self) -> float:
        return (self.value or 0) * self.points


def terms_by_entry(
    entries: Sequence[int], rounds: Sequence[Round], *, round_robin: bool = False
) -> dict[int, list[Term]]:
    terms: dict[int, list[Term]] = defaultdict(lambda: [Term(Kind.MISSED)] * len(rounds))
    for index, tables in enumerate(rounds):
        for table in tables:
            for seat in table.seats:
                terms[seat.entry][index] = _term(table, seat)
    points = points_by_entry(rounds)
    adjusted = {entry: _adjusted_points(own) for entry, own in terms.items()}

    def value(entry: int, term: Term) -> float | None:
        if term.kind is Kind.PENDING:
            return None
        if round_robin:
            return fmean(points[each.entry] for each in term.opponents) if term.opponents else None
        # In a round that it did not play, an entry meets a dummy with its own points, capped.
        if not term.opponents:
            return min(points[entry], len(rounds) / 2)
        return fmean(
            adjusted[each.entry]
            if term.kind is Kind.PLAYED and each.rank is not None
            else min(points[entry], adjusted[each.entry])
            for each in term.opponents
        )

    return {
        entry: [term._replace(value=value(entry, term)) for term in terms[entry]]
        for entry in entries
    }


def figures(terms: Sequence[Term]) -> dict[str, float]:
    buchholz, cut = sum(term.value or 0 for term in terms), cut_round(terms)
    return {
        "buchholz_cut1": exact(buchholz - (0 if cut is None else terms[cut].value or 0)),
        "buchholz": exact(buchholz),
        "sonneborn_berger": exact(sum(term.weighted for term in terms)),
        "score": sum(term.score for term in terms),
    }


def cut_round(terms: Sequence[Term]) -> int | None:
    """The index of the term that Cut-1 drops."""
    candidates = [
        (term.kind not in _CHOSE_NOT_TO_PLAY, term.value, index)
        for index, term in enumerate(terms)
        if term.value is not None
    ]
    return min(candidates)[-1] if candidates else None


def _term(table: Table, seat: Seat) -> Term:
    opponents = tuple(other for other in table.seats if other.entry != seat.entry)
    if not table.finished:
        return Term(Kind.PENDING, opponents=opponents)
    if table.bye is not None:
        kind = Kind.BYE if table.bye == 1 else Kind.ASKED_BYE
    elif seat.rank is None:
        kind = Kind.FORFEIT_LOSS
    else:
        kind = Kind.PLAYED if any(each.rank for each in opponents) else Kind.FORFEIT_WIN
    return Term(kind, table.points(seat), seat.score, opponents)


def _adjusted_points(terms: Sequence[Term]) -> float:
    """An asked-for bye or a missed round, after which it never played again, counts as a half."""
    total, played_later = 0.0, False
    for term in reversed(terms):
        played_later = played_later or term.kind not in _CHOSE_NOT_TO_PLAY
        as_a_half = not played_later and term.kind is not Kind.FORFEIT_LOSS
        total += 0.5 if as_a_half else term.points
    return total
