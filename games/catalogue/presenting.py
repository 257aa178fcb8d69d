"""What the templates need to show a ruleset, all of it made from its keys."""

from decimal import Decimal
from random import Random
from typing import Any, Final

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from msgspec.structs import replace

from games.rules import figures
from games.rules.describe import how_to_play, what_a_set_is
from games.rules.ruleset import Rules
from games.sentences.formats import counting
from games.sentences.language import number

MOST_CARDS_SHOWN: Final = 108


def rules_in_brief(rules: Rules) -> dict[str, Any]:
    return {
        "rules": rules,
        "definition": what_a_set_is(rules),
        "sentences": list(how_to_play(rules)),
        "examples": figures.example_sets(rules),
    }


def rules_in_full(rules: Rules) -> dict[str, Any]:
    shown = Random(0).sample(rules.cards, min(rules.pack_size, MOST_CARDS_SHOWN))  # noqa: S311
    sets = figures.count_sets(rules)
    return {
        **rules_in_brief(rules),
        **({} if rules.takes_turns else _table_figures(rules)),
        "purity_examples": _purity_examples(rules),
        "chain_examples": figures.chain_examples(rules),
        "near_misses": figures.near_misses(rules),
        "cards": sorted(shown),
        "sets": pgettext("number of sets", "many") if sets is None else number(sets),
        "pack_summary": _pack_summary(rules.pack_size, sets),
    }


def _pack_summary(size: int, count: int | None) -> str:
    cards = ngettext("%(count)s card", "%(count)s cards", size) % counting(size)
    if count is None:
        # Translators: What a pack holds, such as "768 cards, many sets."
        return _("%(cards)s, many sets.") % {"cards": cards}
    # Translators: What a pack holds, such as "81 cards, 1,080 sets."
    summary = ngettext("%(cards)s, %(count)s set.", "%(cards)s, %(count)s sets.", count)
    return summary % counting(count, cards=cards)


def _table_figures(rules: Rules) -> dict[str, Any]:
    return {
        "chance": _percentage(figures.chance_of_no_set(rules, rules.table)),
        "suggested_table": figures.suggested_table(rules),
    }


def _purity_examples(rules: Rules) -> dict[str, list[figures.Example]]:
    """Two pure and two impure sets, for rulesets whose players need to know the difference."""
    if (rules.purity == "any" and not rules.takes_turns) or rules.match in ("ultra", "ghost"):
        return {}
    kinds = ("pure", "impure")
    return {kind: figures.example_sets(replace(rules, purity=kind))[:2] for kind in kinds}


def _percentage(chance: float) -> str:
    if chance < 0.0001:
        return _("under %(percent)s%%") % {"percent": number(Decimal("0.01"))}
    places = 2 if chance < 0.01 else 1 if chance < 0.1 else 0
    return _("%(percent)s%%") % {"percent": number(Decimal(f"{100 * chance:.{places}f}"))}
