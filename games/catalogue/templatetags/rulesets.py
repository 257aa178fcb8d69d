from django import template

from games.models import Ruleset
from games.rules.cards import PROPERTY_NAMES, Card
from games.rules.describe import what_a_wrong_claim_costs
from games.rules.figures import example_sets
from games.rules.ruleset import Rules

register = template.Library()


@register.filter
def sample_set(ruleset: Ruleset) -> tuple[Card, ...]:
    """One of its examples, and not the same one for every ruleset with that pack."""
    examples = example_sets(ruleset.rules)
    return examples[-1 - len(ruleset.slug) % len(examples)].cards if examples else ()


@register.filter
def wrong_claim_alone(rules: Rules) -> str:
    """The sentence on what one costs a lone player. A memory game has no claims."""
    return "" if rules.takes_turns else what_a_wrong_claim_costs(rules, alone=True)


@register.filter
def card_showing(name: str, value: int) -> Card:
    """A plain card with that value of the property."""
    position = PROPERTY_NAMES.index(name)
    plain = "2001" if name != "orientation" else "20010"
    return f"{plain[:position]}{value}{plain[position + 1 :]}"
