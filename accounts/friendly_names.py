"""Made-up names for guests, such as "brave-otter", in the reader's language."""

import secrets
from itertools import product

from django.utils.translation import pgettext


def friendly_name() -> str:
    adjectives, animals = secrets.choice(_groups())
    return _pattern() % {"adjective": secrets.choice(adjectives), "animal": secrets.choice(animals)}


def all_friendly_names() -> set[str]:
    pattern = _pattern()
    pairs = (pair for group in _groups() for pair in product(*group))
    return {pattern % {"adjective": adjective, "animal": animal} for adjective, animal in pairs}


def _pattern() -> str:
    # Translators: A guest's made-up name, such as "brave-otter", of 30 characters at most.
    # Choose the order, and a hyphen, a space or nothing between the words.
    return pgettext("guest name", "%(adjective)s-%(animal)s")


def _groups() -> list[tuple[list[str], list[str]]]:
    """Lists of adjectives, each with the animals that they agree with."""
    adjectives = pgettext(
        "guest name",
        # Translators: Do not translate word for word. List 30 or more kind adjectives, with spaces
        # between them. If they change with gender, give a group for each, with "|" between the
        # groups: "flinker kluger|flinke kluge".
        "agile amber bold brave breezy bright brisk calm cheery clever cosmic cosy daring deft "
        "eager fair fleet fond gentle glad golden grand happy hardy honest jolly keen kind "
        "lively lucky mellow merry mighty misty neat nimble noble plucky polite proud quick "
        "quiet rapid sharp silver snowy spry steady sunny swift tidy vivid wise witty",
    )
    animals = pgettext(
        "guest name",
        # Translators: List 30 or more animals, none of them an insult, with spaces between them.
        # Give as many groups as the adjectives have, in the same order: "Fuchs Dachs|Eule Robbe".
        "alpaca badger beaver bison crane cricket dolphin eagle falcon ferret finch fox gazelle "
        "gecko hare hedgehog heron ibis jaguar kestrel kiwi koala lark lemur llama lynx magpie "
        "marten meerkat moose newt ocelot orca osprey otter owl panda pelican penguin puffin "
        "quail raven robin seal sparrow stoat swan tapir tiger toucan turtle walrus wombat wren",
    )
    groups = zip(adjectives.split("|"), animals.split("|"), strict=False)
    return [(first.split(), second.split()) for first, second in groups]
