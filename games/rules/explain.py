"""Rules and verdicts in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.rules.cards import PROPERTY_NAMES, Card, value_name
from games.rules.matching import faults
from games.rules.ruleset import Rules
from games.rules.words import counted, duration, listed, spelled


def property_label(name: str) -> str:
    return "colour" if name == "color" else name


def why_not_a_set(cards: Sequence[Card]) -> str:
    """Such as "Shape: two diamonds and one oval.", for each property at fault."""
    return " ".join(
        f"{property_label(name).capitalize()}: {_tally(name, cards)}." for name in faults(cards)
    )


def _tally(name: str, cards: Sequence[Card]) -> str:
    position = PROPERTY_NAMES.index(name)
    counts = Counter(card[position] for card in sorted(cards))
    return listed([_group(name, value_name(name, digit), n) for digit, n in counts.most_common()])


def _group(name: str, value: str, count: int) -> str:
    plural = "" if count == 1 else "s"
    if name == "number":
        return f"{spelled(count)} card{plural} with {value}"
    return f"{spelled(count)} {value}{plural if name == 'shape' else ''}"


def how_to_play(rules: Rules) -> Iterator[str]:
    """The rules in force, a sentence each."""
    yield f"{rules.table} of the {rules.pack_size} cards lie face up. A set scores one point."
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
    if rules.time_limit:
        yield f"Time is up after {duration(rules.time_limit)}."
