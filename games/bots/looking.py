"""A bot at a table of cards that lie face up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Final

from games.bots.levels import Level
from games.rules.cards import Card
from games.rules.matching import find_sets, is_set
from games.rules.patterns import differing
from games.rules.ruleset import Rules
from games.rules.state import Mind, Plan
from games.rules.step import Event
from games.rules.view import View

MOST_SETS_WEIGHED: Final = 20
# Nobody is quicker than this after the table has changed.
REACTION_MS: Final = 1000
_SETS_ON_A_USUAL_TABLE: Final = 2.7
_HARDER: Final = {"standard": 1, "paired": 1.5, "ultra": 2, "ghost": 4}


def watch(mind: Mind, seat: int, events: Sequence[Event], now: int) -> None:
    for event in events:
        if event["type"] in ("wrong", "timeout") and event["seat"] == seat:
            mind.plan = None
        elif event["type"] in ("set", "dealt") and (old := mind.plan):
            mind.plan = Plan(max(old.at, now + REACTION_MS), old.type, old.cards)


def plan(
    mind: Mind, level: Level, seat: int, view: View, rules: Rules, now: int, chance: Random
) -> Plan | None:
    """The bot's next move. Once it has a set in mind, it keeps to it while those cards stay."""
    old, caller = mind.plan, view.get("caller")
    if caller == seat:
        if old and old.type == "claim":
            return old
        # The bot has called, so it picks the cards well before the call runs out.
        cards = old.cards if old else tuple(filter(None, view["table"]))[: rules.set_size]
        return Plan(now + min(1200, rules.call_seconds * 500), "claim", cards)
    if caller is not None:
        return None
    if view.get("asked") and seat not in view["asked"]:
        agreeing = Plan(now + round(chance.uniform(2000, 4000)), "more_cards")
        return old if old and old.at < agreeing.at else agreeing
    if old and old.cards and _is_still_there(old.cards, view, rules):
        return old
    return _look(level, seat, view, rules, now, chance)


def _look(
    level: Level, seat: int, view: View, rules: Rules, now: int, chance: Random
) -> Plan | None:
    table = [card for card in view["table"] if card]
    found = frozenset(map(frozenset, view.get("found", ())))
    last_set = tuple(view.get("last_set") or ()) if rules.chain else ()
    sets = _some_sets(rules, tuple(table), last_set, found)
    usual_ms = 1000 * level.seconds * _HARDER[rules.match] * len(rules.varied_properties) / 4
    if not sets:
        giving_up = Plan(now + round(max(REACTION_MS, 1.5 * usual_ms)), "more_cards")
        return None if seat in view["asked"] else giving_up
    efforts = [_effort(rules, cards) for cards in sets]
    [(cards, effort)] = chance.choices(
        list(zip(sets, efforts, strict=True)), [1 / e**2 for e in efforts]
    )
    scarcity = (_SETS_ON_A_USUAL_TABLE / len(sets)) ** 0.3
    ms = usual_ms * effort * scarcity * chance.lognormvariate(-0.1, 0.45)
    # A level's time is for each set won, so it must leave room for the wrong claims.
    ms *= 1 - level.errs
    if chance.random() < level.errs:
        cards = _near_miss(rules, cards, table)
    return Plan(now + round(max(REACTION_MS, ms)), "call" if rules.call_seconds else "claim", cards)


@lru_cache(maxsize=16)
def _some_sets(
    rules: Rules,
    table: tuple[Card, ...],
    last_set: tuple[Card, ...],
    found: frozenset[frozenset[Card]],
) -> list[tuple[Card, ...]]:
    """Some of the sets that could be won. Cached, so that the bots at a table search only once."""
    shuffled = Random("".join(table)).sample(table, len(table))  # noqa: S311
    there = find_sets(rules, shuffled, last_set)
    return list(islice((each for each in there if frozenset(each) not in found), MOST_SETS_WEIGHED))


def _effort(rules: Rules, cards: tuple[Card, ...]) -> float:
    """The more properties differ, the longer a set takes to see."""
    return 0.4 + 0.9 * len(differing(cards)) / len(rules.varied_properties)


def _near_miss(rules: Rules, cards: tuple[Card, ...], table: list[Card]) -> tuple[Card, ...]:
    wrong = [card for card in table if card not in cards and not is_set(rules, (*cards[:-1], card))]
    lookalike = min(wrong, key=lambda card: len(differing([card, cards[-1]])), default=cards[-1])
    return (*cards[:-1], lookalike)


def _is_still_there(cards: tuple[Card, ...], view: View, rules: Rules) -> bool:
    last_set = (view.get("last_set") or ()) if rules.chain else ()
    return (
        set(cards) <= {*view["table"], *last_set}
        and len(set(cards).intersection(last_set)) == (rules.chain if last_set else 0)
        and all(set(cards) != set(found) for found in view.get("found", ()))
    )
