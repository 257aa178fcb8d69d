"""What decides between equal points. At tables of two it follows FIDE's rules of March 2026."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean
from typing import Final, NamedTuple

from tournaments.formats.messages import gettext_noop
from tournaments.formats.tables import Round, Seat, Table, exact, points_by_entry


class Tiebreak(NamedTuple):
    """A column of the standings."""

    # Its name in `Standing.tiebreaks`, the API and CSV files. One that ends in "_ms" is a time.
    key: str
    heading: str
    description: str
    # -1 if less is better.
    sign: int = 1


BUCHHOLZ_CUT1: Final = Tiebreak(
    # Translators: Buchholz is a tie-break named after its inventor. BH-1 is short for "Cut 1".
    "buchholz_cut1",
    gettext_noop("BH-1"),
    gettext_noop("Buchholz without its lowest term"),
)
BUCHHOLZ: Final = Tiebreak(
    "buchholz", gettext_noop("BH"), gettext_noop("Buchholz: the sum of the opponents’ points")
)
SONNEBORN_BERGER: Final = Tiebreak(
    "sonneborn_berger",
    # Translators: Short for Sonneborn-Berger, a tie-break named after two people.
    gettext_noop("SB"),
    gettext_noop("Sonneborn-Berger: the opponents’ points, weighted by the result"),
)
DIRECT: Final = Tiebreak(
    "direct",
    # Translators: Short heading for the tie-break "direct encounter".
    gettext_noop("Direct"),
    gettext_noop("Points in the games between those who are level"),
)
# Translators: What a player scored within games, as against the points for winning them.
SCORE: Final = Tiebreak("score", gettext_noop("Score"), gettext_noop("Total score in the games"))
TIME: Final = Tiebreak("time_ms", gettext_noop("Time"), gettext_noop("Total time"), sign=-1)


class Kind(StrEnum):
    """How an entry spent a round. The API sends these values as they are; pages translate them."""

    # Translators: This and the next labels say what became of one player’s round.
    PLAYED = gettext_noop("played")
    PENDING = gettext_noop("still playing")
    # Translators: The opponent did not come.
    FORFEIT_WIN = gettext_noop("won by forfeit")
    FORFEIT_LOSS = gettext_noop("absent")
    # Translators: A round in which a player has no opponent.
    BYE = gettext_noop("bye")
    # Translators: A round that the player asked to sit out.
    ASKED_BYE = gettext_noop("asked-for bye")
    # Translators: A round in which the player was not in the event.
    MISSED = gettext_noop("missed")


_CHOSE_NOT_TO_PLAY: Final = (Kind.ASKED_BYE, Kind.MISSED, Kind.FORFEIT_LOSS)


class Term(NamedTuple):
    """What one round adds to one entry's points and tie-breaks."""

    kind: Kind
    points: float = 0
    score: int = 0
    opponents: tuple[Seat, ...] = ()
    # What the round adds to Buchholz, if anything.
    value: float | None = None

    @property
    def was_played(self) -> bool:
        return self.kind is Kind.PLAYED

    @property
    def is_pending(self) -> bool:
        return self.kind is Kind.PENDING

    @property
    def weighted(self) -> float:
        """What the round adds to Sonneborn-Berger."""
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
        BUCHHOLZ_CUT1.key: exact(buchholz - (0 if cut is None else terms[cut].value or 0)),
        BUCHHOLZ.key: exact(buchholz),
        SONNEBORN_BERGER.key: exact(sum(term.weighted for term in terms)),
        SCORE.key: sum(term.score for term in terms),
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
    """Points as opponents count them: each round skipped after the last one played is a half."""
    total, played_later = 0.0, False
    for term in reversed(terms):
        played_later = played_later or term.kind not in _CHOSE_NOT_TO_PLAY
        as_a_half = not played_later and term.kind is not Kind.FORFEIT_LOSS
        total += 0.5 if as_a_half else term.points
    return total
