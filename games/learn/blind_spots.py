"""Which kinds of set a player passes over.

Each set that they took from a table with several kinds is a choice. By chance, a kind would be
chosen as often as its share of the sets that were there.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, TypeAlias

from games.learn.kinds import KINDS, example_of, kind_name, kind_of
from games.rules.cards import CLASSIC_PACK, Card
from games.rules.record import Record, replay
from games.rules.ruleset import Rules

CHOICES_NEEDED: Final = 80
# With 15 kinds, an unbiased player has under one chance in a hundred of being told of any.
_STANDARD_DEVIATIONS: Final = 3.2
_SHORT_OF_CHANCE: Final = 0.8
_EXPECTED_AT_LEAST: Final = 6

# By kind: how often it was there, was taken and would be by chance, and the variance of that.
Choices: TypeAlias = dict[str, list[float]]


@dataclass(frozen=True)
class Tendency:
    kind: str
    offered: int
    taken: int
    expected: float
    variance: float

    @property
    def name(self) -> str:
        return kind_name(self.kind)

    @property
    def example(self) -> list[Card]:
        return example_of(self.kind)

    @property
    def share(self) -> float:
        return self.taken / self.offered

    @property
    def chance(self) -> float:
        return self.expected / self.offered

    @property
    def is_blind_spot(self) -> bool:
        shortfall = self.expected - self.taken
        return (
            self.expected >= _EXPECTED_AT_LEAST
            and self.taken < _SHORT_OF_CHANCE * self.expected
            and shortfall > _STANDARD_DEVIATIONS * math.sqrt(self.variance)
        )


@dataclass(frozen=True)
class Findings:
    choices: int
    # Empty until there are enough choices.
    kinds: list[Tendency]

    @property
    def blind_spots(self) -> list[Tendency]:
        return [each for each in self.kinds if each.is_blind_spot]


def can_tell(rules: Rules) -> bool:
    """Whether games with these rules show a player's preferences.

    In a puzzle every set is taken in the end, and other packs have other kinds.
    """
    plain = (rules.play, rules.match, rules.set_size, rules.purity) == (
        "race",
        "standard",
        3,
        "any",
    )
    return plain and rules.pack == CLASSIC_PACK and rules.table <= 21


def choices_by_seat(record: Record) -> dict[int, Choices]:
    choices: dict[int, Choices] = defaultdict(dict)
    for step in replay(record):
        taken = next((event["cards"] for event in step.events if event["type"] == "set"), None)
        board = step.before.board
        if taken is None or board is None or board.view(step.before)["hinted"]:
            continue
        there = Counter(map(kind_of, board.open_sets(step.before)))
        for kind, count in there.items() if len(there) > 1 else ():
            share = count / there.total()
            _add(
                choices[step.own_seat],
                kind,
                [1, kind == kind_of(taken), share, share * (1 - share)],
            )
    return choices


def findings(games: Iterable[Choices]) -> Findings:
    by_kind = defaultdict(list)
    for choices in games:
        for kind, figures in choices.items():
            by_kind[kind].append(figures)
    total = {kind: list(map(sum, zip(*rows, strict=True))) for kind, rows in by_kind.items()}
    count = round(sum(taken for _, taken, *_ in total.values()))
    kinds = [
        Tendency(kind, round(total[kind][0]), round(total[kind][1]), *total[kind][2:])
        for kind in KINDS
        if kind in total
    ]
    return Findings(count, kinds if count >= CHOICES_NEEDED else [])


def _add(choices: Choices, kind: str, figures: list[float]) -> None:
    so_far = choices.get(kind, (0, 0, 0, 0))
    choices[kind] = [round(old + new, 3) for old, new in zip(so_far, figures, strict=True)]
