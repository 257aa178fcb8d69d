"""Which kinds of set a player passes over.

Each set that they took from a table with several kinds is a choice. By chance, a kind would be
chosen as often as its share of the sets that were there.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Final, TypeAlias

from games.learn.kinds import CLASSIC, KINDS, example_of, kind_name, kind_of, kinds_of
from games.rules.cards import Card
from games.rules.record import Record, replay
from games.rules.ruleset import Rules

CHOICES_NEEDED: Final = 80
# With the 15 classic kinds, an unbiased player has about one chance in a hundred of being told of
# any. The bar rises with more kinds, so that this chance does not.
_STANDARD_DEVIATIONS: Final = 3.2
_SHORT_OF_CHANCE: Final = 0.8
_EXPECTED_AT_LEAST: Final = 6
_LARGEST_TABLE: Final = 21

# By `pack_key` and kind, joined: how often the kind was there, was taken and would be by chance,
# and the variance of that.
Choices: TypeAlias = dict[str, list[float]]


@dataclass(frozen=True)
class Tendency:
    kind: str
    offered: int
    taken: int
    expected: float
    variance: float
    rules: Rules = CLASSIC
    # By how many standard deviations a blind spot falls short.
    bar: float = _STANDARD_DEVIATIONS

    @property
    def name(self) -> str:
        return kind_name(self.kind, self.rules)

    @property
    def example(self) -> list[Card]:
        return example_of(self.kind, self.rules)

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
            and shortfall > self.bar * math.sqrt(self.variance)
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

    In a puzzle every set is taken in the end. With the cards face down, a player takes the set that
    they come across. Nearly every ghost set differs in everything.
    """
    is_open_race = rules.play == "race" and not rules.face_down
    return is_open_race and rules.match != "ghost" and rules.table <= _LARGEST_TABLE


def pack_key(rules: Rules) -> str:
    """Games with the same key have the same kinds, and count together. Classic's is empty."""
    key, classic = (
        f"{each.match}{each.set_size}:{'.'.join(each.pack)}:" for each in (rules, CLASSIC)
    )
    return "" if key == classic else key


def choices_by_seat(record: Record) -> dict[int, Choices]:
    choices: dict[int, Choices] = defaultdict(dict)
    for step in replay(record):
        taken = next((event["cards"] for event in step.events if event["type"] == "set"), None)
        board = step.before.board
        if taken is None or board is None or board.view(step.before)["hinted"]:
            continue
        key, match = pack_key(step.rules), step.rules.match
        there = Counter(kind_of(cards, match) for cards in board.open_sets(step.before))
        for kind, count in there.items() if len(there) > 1 else ():
            share = count / there.total()
            figures = [1, kind == kind_of(taken, match), share, share * (1 - share)]
            _add(choices[step.own_seat], key + kind, figures)
    return choices


def findings(games: Iterable[Choices]) -> Findings:
    """For the classic pack alone."""
    return findings_by_pack(games, {"": CLASSIC})[""]


def findings_by_pack(games: Iterable[Choices], packs: Mapping[str, Rules]) -> dict[str, Findings]:
    by_label = defaultdict(list)
    for choices in games:
        for label, figures in choices.items():
            by_label[label].append(figures)
    total = {
        label: [round(sum(column), 3) for column in zip(*rows, strict=True)]
        for label, rows in by_label.items()
    }
    counts, told = {}, {}
    for key, rules in packs.items():
        seen = {kind: total[key + kind] for kind in kinds_of(rules) if key + kind in total}
        kinds = [
            Tendency(kind, round(offered), round(taken), expected, variance, rules)
            for kind, (offered, taken, expected, variance) in seen.items()
        ]
        counts[key] = sum(each.taken for each in kinds)
        told[key] = kinds if counts[key] >= CHOICES_NEEDED else []
    bar = _bar(sum(each.expected >= _EXPECTED_AT_LEAST for key in told for each in told[key]))
    return {
        key: Findings(counts[key], [replace(each, bar=bar) for each in told[key]]) for key in packs
    }


def _bar(kinds_judged: int) -> float:
    """Shares the chance of a false alarm among all the kinds that could raise one."""
    normal = NormalDist()
    chance = normal.cdf(-_STANDARD_DEVIATIONS) * len(KINDS)
    return -normal.inv_cdf(chance / max(len(KINDS), kinds_judged))


def _add(choices: Choices, kind: str, figures: list[float]) -> None:
    so_far = choices.get(kind, (0, 0, 0, 0))
    choices[kind] = [round(old + new, 3) for old, new in zip(so_far, figures, strict=True)]
