"""A bot in a race whose cards lie face down. It knows only those that it has turned up itself."""

from collections.abc import Sequence
from random import Random
from typing import Final

from games.bots.levels import Level
from games.rules.cards import Card
from games.rules.matching import find_sets
from games.rules.race import full_table
from games.rules.ruleset import Rules
from games.rules.state import Mind, Plan
from games.rules.step import Event
from games.rules.view import View

# A flip takes this long, and this share of the time that the bot needs for a set it can see.
# A set then takes it about twice as long as one that lies face up.
_HAND_MS: Final = 600
_SHARE_OF_A_SEARCH: Final = 0.18
# Once it has seen this share of the table and knows no set, it may ask for more cards.
_SEEN_ENOUGH: Final = 0.7


def watch(mind: Mind, level: Level, seat: int, events: Sequence[Event], chance: Random) -> None:
    for event in events:
        if event["type"] == "flipped":
            mind.plan = None
            if chance.random() < level.learns:
                mind.seen[event["slot"]] = event["cards"][0]
        elif event["type"] == "set":
            mind.plan = None if mind.plan and mind.plan.slot in event["slots"] else mind.plan
            mind.seen = {s: card for s, card in mind.seen.items() if s not in event["slots"]}
        elif event["type"] == "miss" and event["seat"] == seat:
            mind.seen = {
                s: card for s, card in mind.seen.items() if chance.random() >= level.forgets
            }


def plan(
    mind: Mind, level: Level, seat: int, view: View, rules: Rules, now: int, chance: Random
) -> Plan | None:
    """The view's `turned` has the bot's own upturned cards, by slot."""
    old, may_ask = mind.plan, _may_ask(seat, view, rules)
    if old and old.type == "more_cards" and may_ask:
        return old
    usual_ms = _HAND_MS + 1000 * level.seconds * _SHARE_OF_A_SEARCH
    at = old.at if old else now + round(usual_ms * chance.lognormvariate(0, 0.25))
    if view["asked"] and may_ask:
        return Plan(at, "more_cards")
    lying = [slot for slot, card in enumerate(view["table"]) if card]
    if not view["players"][seat]["flips_left"] or len(lying) < rules.set_size:
        return Plan(at, "more_cards") if may_ask and len(lying) < rules.set_size else None
    if old and old.type == "flip":
        return old
    up = view["turned"] if len(view["turned"]) < rules.set_size else {}
    wanted = _rest_of_a_set(rules, mind.seen | up, up)
    if wanted and (up or chance.random() < level.notices):
        return Plan(at, "flip", slot=min(wanted))
    has_seen_enough = len(mind.seen) >= _SEEN_ENOUGH * len(lying)
    if may_ask and not (wanted or up) and has_seen_enough and chance.random() < 1 / len(lying):
        return Plan(at, "more_cards")
    down = [slot for slot in lying if slot not in up]
    unknown = [slot for slot in down if slot not in mind.seen]
    return Plan(at, "flip", slot=chance.choice(unknown or down))


def _may_ask(seat: int, view: View, rules: Rules) -> bool:
    if rules.extra_cards == "auto" or not view["deck_left"] or seat in view["asked"]:
        return False
    # The bot cannot be sure that a full table has no set, and asking is refused if it has one.
    return bool(view["asked"]) or sum(map(bool, view["table"])) < full_table(rules)


def _rest_of_a_set(rules: Rules, known: dict[int, Card], up: dict[int, Card]) -> set[int]:
    """The slots that would complete a known set with the cards that are up, if there is one."""
    slot_of = {card: slot for slot, card in known.items()}
    for cards in find_sets(rules, list(slot_of)):
        if (slots := {slot_of[card] for card in cards}).issuperset(up):
            return slots.difference(up)
    return set()
