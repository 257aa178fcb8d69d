"""A gentle game: any ruleset with the house rules that `seeds/site.toml` has for beginners."""

from typing import Any

from games.catalogue.featured import site_file
from games.catalogue.groups import FIRST_GAME, group_of
from games.models import Ruleset
from games.rules.ruleset import Rules


def can_be_gentle(rules: Rules) -> bool:
    # A hint needs cards that lie face up, and buying cards could still take a score below zero.
    return not (rules.takes_turns or rules.face_down or rules.extra_cards == "paid")


def gentle_rules(ruleset: Ruleset) -> dict[str, Any]:
    """The house rules. Empty if the ruleset cannot be gentle, or is so already."""
    rules = ruleset.rules
    return dict(site_file()["gentle"]) if can_be_gentle(rules) and not is_gentle(rules) else {}


def is_gentle(rules: Rules) -> bool:
    return all(getattr(rules, key) == value for key, value in site_file()["gentle"].items())


def is_for_beginners(ruleset: Ruleset) -> bool:
    """Whether the site's buttons open a gentle game of it, wherever they stand."""
    return group_of(ruleset) == FIRST_GAME
