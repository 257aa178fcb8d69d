"""What people play, and what they do at the table."""

import random
import uuid
from typing import NamedTuple

from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from tests.support.cards import face_up
from tests.support.clients import command

SHARE_OF_GUESSES = 0.1
PRESETS = ("hello", "well_played", "thanks")


class Kind(NamedTuple):
    ruleset: str
    accounts: int
    rated: bool = False
    has_guest: bool = False
    bots: int = 0


KINDS = (
    Kind("classic", 2, rated=True),
    Kind("classic", 4, rated=True),
    Kind("quads", 3, rated=True),
    Kind("ultra", 2, rated=True),
    Kind("classic", 3, has_guest=True),
    Kind("classic", 1, bots=2),
    Kind("sprint", 1, has_guest=True, bots=1),
    Kind("together", 2, has_guest=True),
    Kind("puzzle", 1),
    Kind("consetration", 2),
)


def a_move(view):
    if view["rules"]["play"] == "memory":
        hidden = [slot for slot, card in enumerate(view["table"]) if card == "?"]
        return command("flip", slot=random.choice(hidden or [0]), seen=view["seq"])
    rules, cards = Rules.from_keys(view["rules"]), face_up(view["table"])
    sets = list(find_sets(rules, cards))
    if not sets or random.random() < SHARE_OF_GUESSES:
        return command("claim", cards=random.sample(cards, rules.set_size))
    return command("claim", cards=list(random.choice(sets)))


def a_remark(person):
    if person.is_guest or random.random() < 0.3:
        return {"preset": random.choice(PRESETS)}
    return {"text": f"Grüße, 你好 <b>{uuid.uuid4().hex}"}
