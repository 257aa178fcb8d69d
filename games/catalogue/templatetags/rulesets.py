import json
from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import pgettext

from games.built_in import built_in_slugs
from games.catalogue.gentle import gentle_rules, is_for_beginners, is_gentle
from games.catalogue.groups import in_groups
from games.catalogue.pictures import picture_of
from games.models import Game, Ruleset
from games.rules.cards import PROPERTY_NAMES, Card
from games.rules.describe import what_a_wrong_claim_costs
from games.rules.figures import example_sets
from games.rules.ruleset import Rules
from games.sentences.parts import color_parts

register = template.Library()
register.filter(gentle_rules)
register.filter(in_groups)
register.filter(is_for_beginners)
register.filter(picture_of)


@register.filter
def themed(text: str) -> str:
    """A sentence in which the browser will use its theme's words for the colours."""
    if parts := color_parts(text):
        return format_html(
            '<tercet-words data-parts="{}">{}</tercet-words>', json.dumps(parts), str(text)
        )
    return str(text)


@register.filter
def links(rulesets: Iterable[Ruleset]) -> str:
    named = ((each.get_absolute_url(), each.shown_name) for each in rulesets)
    return format_html_join(pgettext("list", ", "), '<a href="{}">{}</a>', named)


@register.filter
def sample_set(ruleset: Ruleset) -> tuple[Card, ...]:
    """An example set, chosen so that rulesets with the same pack show different ones."""
    examples = example_sets(ruleset.rules)
    return examples[-1 - len(ruleset.slug) % len(examples)].cards if examples else ()


@register.filter
def is_gentle_alone(game: Game) -> bool:
    """Whether it was a gentle game of one, of a built-in ruleset."""
    is_alone = game.ruleset in built_in_slugs() and game.seats.count() == 1
    return game.house_rules and is_gentle(Rules.from_keys(game.rules)) and is_alone


@register.filter
def wrong_claim_alone(rules: Rules) -> str:
    """What a wrong claim costs a lone player. Face-down cards are flipped, and never claimed."""
    is_flipped = rules.takes_turns or rules.face_down
    return "" if is_flipped else what_a_wrong_claim_costs(rules, alone=True)


@register.filter
def card_showing(name: str, value: int) -> Card:
    """A plain card with that value of the property."""
    position = PROPERTY_NAMES.index(name)
    plain = "2001" if name != "orientation" else "20010"
    return f"{plain[:position]}{value}{plain[position + 1 :]}"
