"""A ruleset's picture in the catalogue: a moment of its play, made from its keys."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Final, Literal, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Ruleset
from games.rules.cards import FACE_DOWN, Card
from games.rules.dealing import known_puzzle
from games.rules.figures import chain_examples
from games.rules.matching import find_sets
from games.rules.patterns import Pattern, completing_cards, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.sentences.formats import counting

MOST_BACKS: Final = 24
SMALL_PACK: Final = 27
SETS_COMPARED: Final = 30


class Pictured(NamedTuple):
    card: Card
    # "set" is in the set that is shown, and "needed" completes the pair before it.
    role: Literal["set", "other", "needed", "reused"]


class Picture(NamedTuple):
    rows: list[list[Pictured]]
    # What most sets these rules apart, in a word or three.
    label: str
    # For a rule that cards alone cannot show. It names a symbol in `_icons.html`.
    icon: str = ""


def picture_of(ruleset: Ruleset) -> Picture:
    rules = ruleset.rules
    label, icon = _twist(rules) or (_size(rules), "")
    return Picture(_rows(rules, ruleset.slug), label, icon)


@lru_cache(maxsize=256)
def _rows(rules: Rules, slug: str) -> list[list[Pictured]]:
    # Seeded by the slug, so that rulesets with the same pack show different cards.
    generator = Random(slug)  # noqa: S311
    if rules.play == "puzzle" and (table := known_puzzle(rules)):
        table = generator.sample(table, len(table))
        found = _most_telling(rules, table)
        return _in_rows([Pictured(card, "set" if card in found else "other") for card in table])
    if len(chain := chain_examples(rules)) > 1:
        return _chain(chain[0].cards, chain[1].cards)
    found = _most_telling(
        rules, generator.sample(rules.cards, min(rules.pack_size, rules.largest_table))
    )
    if rules.takes_turns or rules.face_down:
        return _among_backs(rules, found, generator)
    if rules.match in ("ultra", "ghost"):
        return _in_pairs(rules, found)
    return [[Pictured(card, "set") for card in found]]


def _most_telling(rules: Rules, table: Sequence[Card]) -> tuple[Card, ...]:
    """A set that shows much of the pack and, where they count, two and two."""

    def merit(cards: tuple[Card, ...]) -> tuple[bool, int]:
        has_pairs = rules.match == "paired" and Pattern.PAIRED in patterns(cards).values()
        return has_pairs, sum(len(set(values)) for values in zip(*cards, strict=True))

    return max(islice(find_sets(rules, table), SETS_COMPARED), key=merit, default=())


def _in_pairs(rules: Rules, found: tuple[Card, ...]) -> list[list[Pictured]]:
    cards = in_ultra_pairs(rules.pack, found) if rules.match == "ultra" else found
    rows = zip(cards[::2], cards[1::2], completing_cards(rules.pack, cards), strict=True)
    return [
        [Pictured(first, "set"), Pictured(second, "set"), Pictured(needed, "needed")]
        for first, second, needed in rows
    ]


def _among_backs(rules: Rules, shown: Sequence[Card], generator: Random) -> list[list[Pictured]]:
    count = rules.table if rules.face_down else 12 if rules.pack_size <= SMALL_PACK else MOST_BACKS
    table = [Pictured(card, "set") for card in shown]
    table += [Pictured(FACE_DOWN, "other")] * (min(count, MOST_BACKS) - len(table))
    generator.shuffle(table)
    return _in_rows(table)


def _chain(last: Sequence[Card], following: Sequence[Card]) -> list[list[Pictured]]:
    """The reused cards come first in both rows, so that each lies under itself."""
    reused = [Pictured(card, "reused") for card in last if card in following]
    return [
        reused + [Pictured(card, "other") for card in last if card not in following],
        reused + [Pictured(card, "set") for card in following if card not in last],
    ]


def _in_rows(table: list[Pictured]) -> list[list[Pictured]]:
    rows = 2 if len(table) in (8, 10) else 3 if len(table) <= 15 else 4
    return [table[row::rows] for row in range(rows)]


def _twist(rules: Rules) -> tuple[str, str] | None:
    """The label and the icon of the first unusual rule that they have."""
    twists = (
        # Translators: A very short label on a variant's picture.
        (rules.cooperative, _("One team"), "people"),
        # Translators: A very short label on a variant's picture.
        (rules.shuffle, _("The cards move"), "shuffle"),
        # Translators: A very short label on a variant's picture: everybody plays at once.
        (rules.face_down, _("No turns"), ""),
        (rules.call_seconds, _("Call first"), "chat"),
        # Translators: A very short label on a variant's picture. The count is a score.
        (rules.target, _("First to %(count)s") % counting(rules.target or 0), "flag"),
        # Translators: A very short label on a variant's picture: for one player.
        (rules.max_players == 1, _("For one"), "person"),
        # Translators: A very short label on a variant's picture: so many cards of the last set.
        (rules.chain, _("Reuse %(count)s") % counting(rules.chain), ""),
        # Translators: A very short label on a variant's picture: two and two is no set.
        (rules.match == "standard" and rules.set_size == 4, _("No pairs"), ""),
    )
    return next(((label, icon) for applies, label, icon in twists if applies), None)


def _size(rules: Rules) -> str:
    if rules.takes_turns and rules.pack_size <= SMALL_PACK:
        kinds = {"any": _("Any set"), "pure": _("Pure sets"), "impure": _("Impure sets")}
        return kinds[rules.purity]
    if (count := rules.tables) > 1:
        text = ngettext("%(count)s table", "%(count)s tables", count)
    elif rules.play == "puzzle":
        text = ngettext("%(count)s set", "%(count)s sets", count := rules.sets)
    elif rules.match in ("ultra", "ghost"):
        # Translators: A very short label on a variant's picture: so many cards lie on the table.
        text = ngettext("%(count)s on the table", "%(count)s on the table", count := rules.table)
    else:
        text = ngettext("%(count)s card", "%(count)s cards", count := rules.pack_size)
    return text % counting(count)
