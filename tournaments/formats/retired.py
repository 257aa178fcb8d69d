"""Released names that Tercet no longer uses. They are here so that they need no Django."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Final

from tournaments.formats.registry import FORMATS
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Round


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"
    ARENA = "arena"
    TIME_TRIAL = "time_trial"


TIEBREAKS: Final = {
    key: tuple(each.key for each in kind.tiebreaks) for key, kind in FORMATS.items()
}


def suggested_rounds(kind: str, entries: int) -> int:
    return FORMATS[kind].suggested_rounds(entries) if kind in FORMATS else 0


def standings_by_points(kind: str, seeds: Sequence[int], rounds: Sequence[Round]) -> list[Standing]:
    return FORMATS[kind].standings(seeds, rounds)
