"""A ruleset in plain words."""

from collections.abc import Iterator

from games.rules.explain import property_label
from games.rules.ruleset import Rules
from games.rules.words import counted, duration, listed, spelled


def what_a_set_is(rules: Rules) -> str:
    names = [property_label(name) for name in rules.varied_properties]
    scope = f"in each of {listed(names)}" if len(names) > 1 else f"in {names[0]}"
    plain = f"{scope}, they are all the same or all different"
    size = spelled(rules.set_size).capitalize()
    completes = f"A third card completes a pair if, {plain}."
    meaning = {
        "standard": f"{size} cards are a set if, {plain}.",
        "paired": f"Four cards are a set if, {scope}, they are all the same, all different, "
        "or two and two.",
        "ultra": "Four cards are a set if they split into two pairs that the same card completes. "
        f"That card need not be on the table. {completes}",
        "ghost": "Six cards are a set if they split into three pairs whose completing cards "
        f"would complete one another, or are all one card. {completes}",
    }[rules.match]
    return (
        meaning
        + {
            "any": "",
            "pure": " Only pure sets count: those that differ in exactly one property.",
            "impure": " Only impure sets count: those that differ in more than one property.",
        }[rules.purity]
    )


def how_to_play(rules: Rules) -> Iterator[str]:
    """The rules in force, a sentence each."""
    yield from {"race": _race, "puzzle": _puzzle}[rules.play](rules)
    if rules.hints:
        yield "Anybody may ask for a hint, which marks one more card of a set for all to see."
    if rules.time_limit:
        yield f"Time is up after {duration(rules.time_limit)}."


def _race(rules: Rules) -> Iterator[str]:
    yield f"{rules.table} of the {rules.pack_size} cards lie face up. A set scores one point."
    if rules.chain:
        yield (
            "The last set stays beside the table, and the next must use exactly "
            f"{spelled(rules.chain)} of its cards."
        )
    if rules.call_seconds:
        yield f"Call “Set!” first. You then have {duration(rules.call_seconds)} to pick the cards."
    cost = f"costs {counted(rules.penalty, 'point')}" if rules.penalty else "is free"
    yield f"A wrong claim {cost}."
    more = counted(rules.extra, "more card")
    yield {
        "auto": f"With no set on the table, the dealer adds {more}.",
        "agreed": f"Stuck? The dealer adds {more} when everybody asks.",
        "paid": f"Stuck? Buy {more} for one point.",
    }[rules.extra_cards]
    if rules.target:
        yield f"The first to {counted(rules.target, 'point')} wins."
    else:
        yield "The game ends when the deck is empty and no set is left."
    if rules.late_join:
        yield "Newcomers may sit down after the start."


def _puzzle(rules: Rules) -> Iterator[str]:
    yield f"{rules.table} cards hold exactly {counted(rules.sets, 'set')}. Find every one."
    yield "The cards stay where they are, and one card may be in several sets."
    if rules.min_players == 1:
        cost = f"adds {duration(rules.wrong_seconds)}" if rules.wrong_seconds else "is free"
        yield f"Alone, you play against the clock, and a wrong claim {cost}."
    if rules.max_players > 1:
        yield "Against others, a set scores for the first to claim it. A wrong claim costs a point."
