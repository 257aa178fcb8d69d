"""What each drill deals and how it is scored. A `Drill` is one run of an `Exercise`."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import product
from random import Random
from typing import ClassVar, Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.common.errors import NotFoundError
from config.common.templatetags.formats import seconds
from games.learn.kinds import CLASSIC, DIFFERENT, KINDS, example_of, kind_name, set_of
from games.learn.models import Drill
from games.learn.packs import Pack, packs
from games.learn.steps import shuffled
from games.rules.cards import FACE_DOWN, Card
from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from games.sentences.formats import duration

TABLES: Final = 10
TABLE_SIZE: Final = 9
LONGEST_MS: Final = 60_000
WRONG_MS: Final = 5000


class Exercise:
    """So many tables, each with exactly one set. The score is the time for a table."""

    slug: str
    rules = CLASSIC
    tables: ClassVar[int | None]
    time_limit_ms: ClassVar[int | None] = None
    # The most time that a table can count for, and what it costs to be shown its set.
    longest_ms: ClassVar[int]
    show_ms: ClassVar[int]
    # How many of a table's first cards belong to its set, and are picked already.
    given: ClassVar[int] = 0
    measure: ClassVar[str] = "set_ms"
    more_is_better: ClassVar[bool] = False
    # A chart shows scores divided by this.
    chart_unit: ClassVar[int] = 1000

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def description(self) -> str:
        raise NotImplementedError

    @property
    def example(self) -> Sequence[Card]:
        raise NotImplementedError

    def deal(self, found: int, generator: Random) -> list[Card]:
        """The table for somebody who has got past `found` of them."""
        raise NotImplementedError

    @property
    def picks(self) -> int:
        return self.rules.set_size - self.given

    def solve(self, table: Sequence[Card]) -> list[Card]:
        """The table's set, its given cards first."""
        given = set(table[: self.given])
        found = next(each for each in find_sets(self.rules, table) if given <= set(each))
        return sorted(found, key=table.index)

    def level(self, found: int) -> int | None:
        return None

    def charge(self, drill: Drill, ms: int) -> None:
        drill.shown_at -= timedelta(milliseconds=ms)

    def give_up_table(self, drill: Drill) -> None:
        drill.times_ms.append(self.show_ms)

    def score(self, drill: Drill) -> int:
        return drill.set_ms

    def in_words(self, score: int) -> str:
        # Translators: A drill's result. The time, such as "4.2 s", is the average for each set.
        return _("%(time)s a set") % {"time": seconds(score)}

    @property
    def costs(self) -> str:
        text = _(
            # Translators: Each placeholder is such as "5 seconds".
            "A mistake adds %(wrong)s. No table counts for more than %(longest)s, "
            "which is also what “Show me” costs."
        )
        return text % {"wrong": _time(WRONG_MS), "longest": _time(self.longest_ms)}


class OneKind(Exercise):
    tables = TABLES
    longest_ms = show_ms = LONGEST_MS

    def __init__(self, pack: Pack, kind: str) -> None:
        self.pack, self.kind = pack, kind
        self.slug, self.rules = pack.drill_for(kind), pack.rules

    @property
    def name(self) -> str:
        return kind_name(self.kind, self.rules)

    @property
    def description(self) -> str:
        return ngettext(
            "%(count)s table, against the clock. It holds one set, and it is of this kind.",
            "%(count)s tables, against the clock. Each holds one set, and it is of this kind.",
            TABLES,
        ) % {"count": TABLES}

    @property
    def example(self) -> Sequence[Card]:
        return example_of(self.kind, self.rules)

    def deal(self, found: int, generator: Random) -> list[Card]:
        # Sets of four are so many that few tables of nine hold only one.
        size = TABLE_SIZE if self.rules.set_size == 3 else TABLE_SIZE - 1
        return table_for(self.kind, generator, self.rules, size)


class Level(NamedTuple):
    cards: int
    # In how many properties the table's set differs.
    differing: int


class Rush(Exercise):
    """As many sets as the time allows. Mistakes take time off the clock."""

    slug = "rush"
    tables = None
    time_limit_ms = longest_ms = 180_000
    show_ms = 10_000
    measure = "sets"
    more_is_better = True
    chart_unit = 1

    SETS_A_LEVEL: Final = 3
    LEVELS: Final = (
        *(Level(6, 1), Level(6, 2)),
        *(Level(9, 1), Level(9, 2), Level(9, 3), Level(9, 4)),
        *(Level(12, 2), Level(12, 3), Level(12, 4)),
    )

    @property
    def name(self) -> str:
        # Translators: The name of a drill: find as many sets as you can before the time is up.
        return _("Rush")

    @property
    def description(self) -> str:
        return _("Find as many sets as you can in three minutes, on tables that get harder.")

    @property
    def example(self) -> Sequence[Card]:
        return ["0000", "1101", "2202"]

    def level(self, found: int) -> int:
        return min(found // self.SETS_A_LEVEL + 1, len(self.LEVELS))

    def deal(self, found: int, generator: Random) -> list[Card]:
        level = self.LEVELS[self.level(found) - 1]
        return table_for(_any_kind(level.differing, generator), generator, size=level.cards)

    def charge(self, drill: Drill, ms: int) -> None:
        drill.ends_at = drill.ends_at and drill.ends_at - timedelta(milliseconds=ms)

    def give_up_table(self, drill: Drill) -> None:
        self.charge(drill, self.show_ms)

    def score(self, drill: Drill) -> int:
        return len(drill.times_ms)

    def in_words(self, score: int) -> str:
        return ngettext("%(count)s set", "%(count)s sets", score) % {"count": score}

    @property
    def costs(self) -> str:
        # Translators: Each placeholder is such as "5 seconds".
        text = _("A mistake takes %(wrong)s off the clock, and “Show me” takes %(show)s.")
        return text % {"wrong": _time(WRONG_MS), "show": _time(self.show_ms)}


class ThirdCard(Exercise):
    slug = "third-card"
    tables = 20
    longest_ms = show_ms = 20_000
    given = 2

    CHOICES: Final = 6
    # In how many properties each pair differs.
    DIFFERING: Final = (1,) * 2 + (2,) * 4 + (3,) * 6 + (4,) * 8

    @property
    def name(self) -> str:
        # Translators: The name of a drill: two cards are shown, and you pick the third of the set.
        return _("Third card")

    @property
    def description(self) -> str:
        return _("Two cards are shown. Pick the one that completes the set, twenty times over.")

    @property
    def example(self) -> Sequence[Card]:
        return ["1011", "1121", FACE_DOWN]

    def deal(self, found: int, generator: Random) -> list[Card]:
        """The choices mix two values of each of three properties.

        Wrong cards that were each a step from the right one would give it away, as their middle.
        """
        *pair, third = set_of(_any_kind(self.DIFFERING[found], generator), CLASSIC, generator)
        mixes = set(pair)
        while mixes.intersection(pair):
            values = [digit + generator.choice("012".replace(digit, "")) for digit in third]
            plain = generator.randrange(len(third))
            values[plain] = third[plain]
            mixes = set(map("".join, product(*values)))
        wrong = generator.sample(sorted(mixes - {third}), self.CHOICES - 1)
        return [*pair, *shuffled([third, *wrong], generator)]


# The drills that need no choice of a kind of set.
GENERAL: Final[dict[str, Exercise]] = {each.slug: each for each in (Rush(), ThirdCard())}


def drills_for(pack: Pack) -> list[OneKind]:
    return [OneKind(pack, kind) for kind in pack.kinds]


def all_exercises() -> list[Exercise]:
    return [*GENERAL.values(), *(each for pack in packs().values() for each in drills_for(pack))]


def exercise_named(slug: str) -> Exercise:
    found = GENERAL.get(slug) or next((each for each in all_exercises() if each.slug == slug), None)
    if found is None:
        raise NotFoundError(_("There is no such drill."))
    return found


def table_for(
    kind: str, generator: Random, rules: Rules = CLASSIC, size: int = TABLE_SIZE
) -> list[Card]:
    """A table with exactly one set, which is of this kind. A small pack may not fill it."""
    table = set_of(kind, rules, generator)
    for card in shuffled(rules.cards, generator):
        if len(table) == size:
            break
        if card not in table and len(list(find_sets(rules, [*table, card]))) == 1:
            table.append(card)
    return shuffled(table, generator)


def _any_kind(differing: int, generator: Random) -> str:
    return generator.choice([kind for kind in KINDS if kind.count(DIFFERENT) == differing])


def _time(ms: int) -> str:
    return duration(ms // 1000)
