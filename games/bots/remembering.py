"""A bot in a memory game."""

from collections.abc import Sequence
from random import Random
from typing import Final

from games.bots.levels import Level
from games.rules.cards import FACE_DOWN
from games.rules.matching import find_sets, has_set
from games.rules.ruleset import Rules
from games.rules.state import Mind, Plan
from games.rules.step import Event
from games.rules.view import View

# Slow enough for the people at the table to take each card in.
FLIP_MS: Final = (1000, 1800)
# With this few cards left, a weak bot may wrongly give up on them.
_NEARLY_DONE: Final = 9


def watch(mind: Mind, level: Level, events: Sequence[Event], chance: Random) -> None:
    for event in events:
        if event["type"] == "flipped" and chance.random() < level.learns:
            mind.seen[event["slot"]] = event["cards"][0]
        elif event["type"] == "turn":
            mind.seen = {
                s: card for s, card in mind.seen.items() if chance.random() >= level.forgets
            }


def plan(
    mind: Mind, level: Level, seat: int, view: View, rules: Rules, now: int, chance: Random
) -> Plan | None:
    # A miss stays up for its whole time, since others are looking.
    if view["turn"] != seat or view["miss"]:
        return None
    at = now + min(chance.randint(*FLIP_MS), rules.turn_seconds * 600)
    table, up = view["table"], view["up"]
    known = {card: slot for slot, card in mind.seen.items() if table[slot]}
    known |= {table[slot]: slot for slot in up}
    for cards in find_sets(rules, list(known)):
        if (slots := {known[card] for card in cards}).issuperset(up):
            return Plan(at, "flip", slot=min(slots.difference(up)))
    if (
        not up
        and view["players"][seat]["may_announce"]
        and _thinks_none_left(level, view, rules, chance)
    ):
        return Plan(at, "announce")
    down = [slot for slot, card in enumerate(table) if card == FACE_DOWN]
    if len(up) + len(down) < rules.set_size:
        return Plan(at, "announce" if view["players"][seat]["may_announce"] else "end_turn")
    unknown = [slot for slot in down if slot not in mind.seen]
    return Plan(at, "flip", slot=chance.choice(unknown or down))


def _thinks_none_left(level: Level, view: View, rules: Rules, chance: Random) -> bool:
    """Whether the bot believes that no set is left. Any player can work out which cards remain."""
    won = {card for found in view["recent_sets"] for card in found["cards"]}
    left = [card for card in rules.cards if card not in won]
    if has_set(rules, left):
        return bool(won) and len(left) <= _NEARLY_DONE and chance.random() < level.errs / 3
    return chance.random() < level.notices
