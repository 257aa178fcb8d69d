"""A ruleset in plain words."""

from collections.abc import Iterator, Mapping
from typing import Final

from games.rules.cards import cards_of, pack_to_names
from games.rules.costs import PRICE_OF_MORE_CARDS, Cost, wrong_claim_cost
from games.rules.explain import property_label
from games.rules.ruleset import Rules
from games.rules.words import counted, duration, listed, spelled

_SAYS = {"shape": "shows {}s", "number": "has {} symbols"}

# Each sentence about a cost has four forms, by whether it has points and whether it has seconds.
_WRONG_CLAIM: Final = {
    (False, False): "A wrong claim is free.",
    (True, False): "A wrong claim costs {points}.",
    (False, True): "A wrong claim adds {time} to your time.",
    (True, True): "A wrong claim costs {points} and adds {time} to your time.",
}
_WRONG_CLAIM_ALONE: Final = {
    (False, False): "Alone, a wrong claim is free.",
    (True, False): "Alone, a wrong claim costs {points}.",
    (False, True): "Alone, a wrong claim adds {time} to your time.",
    (True, True): "Alone, a wrong claim costs {points} and adds {time} to your time.",
}
# Against others, no time is ever added.
_WRONG_CLAIM_IN_COMPANY: Final = {
    (False, False): "Against others, a wrong claim is free.",
    (True, False): "Against others, a wrong claim costs {points}.",
}
_PAID: Final = {
    (False, False): "It cost nothing.",
    (True, False): "It cost {points}.",
    (False, True): "It added {time}.",
    (True, True): "It cost {points} and added {time}.",
}


def what_a_set_is(rules: Rules) -> str:
    names = [property_label(name) for name in rules.varied_properties]
    scope = f"in each of {listed(names)}" if len(names) > 1 else f"in {names[0]}"
    plain = f"{scope}, they are all the same or all different"
    size = spelled(rules.set_size).capitalize()
    missing = f"Every pair of cards has one missing card: the third, such that, {plain}."
    meaning = {
        "standard": f"{size} cards are a set if, {plain}.",
        "paired": f"Four cards are a set if, {scope}, they are all the same, all different, "
        "or two and two. Anything else is a broken pair.",
        "ultra": f"{missing} Four cards are a set if they make two pairs with the same missing "
        "card. It need not be on the table.",
        "ghost": f"{missing} Six cards are a set if they make three pairs whose missing cards fit "
        "together in that way too. It does not matter how you pair them.",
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
    yield from {"race": _race, "puzzle": _puzzle, "memory": _memory}[rules.play](rules)
    if rules.hints:
        yield "Anybody may ask for a hint, which marks one more card of a set for all to see."
        yield "A hint costs no points and no time."
        if rules.min_players == 1:
            yield "Alone, a game with a hint sets no personal best."
    if rules.time_limit:
        yield f"Time is up after {duration(rules.time_limit)}."


def what_a_wrong_claim_costs(rules: Rules, *, alone: bool) -> str:
    return _with_figures(_WRONG_CLAIM, wrong_claim_cost(rules, alone=alone))


def what_it_cost(cost: Cost) -> str:
    """To follow the account of a move."""
    return _with_figures(_PAID, cost)


def _with_figures(forms: Mapping[tuple[bool, bool], str], cost: Cost) -> str:
    sentence = forms[cost.points > 0, cost.seconds > 0]
    return sentence.format(points=counted(cost.points, "point"), time=duration(cost.seconds))


def _wrong_claims(rules: Rules) -> Iterator[str]:
    alone, in_company = wrong_claim_cost(rules, alone=True), wrong_claim_cost(rules, alone=False)
    if rules.min_players > 1 or rules.max_players == 1 or alone == in_company:
        yield what_a_wrong_claim_costs(rules, alone=rules.max_players == 1)
    else:
        yield _with_figures(_WRONG_CLAIM_IN_COMPANY, in_company)
        yield _with_figures(_WRONG_CLAIM_ALONE, alone)


def _race(rules: Rules) -> Iterator[str]:
    yield f"{rules.table} of the {rules.pack_size} cards lie face up. A set scores one point."
    yield from _which_cards(rules)
    if rules.chain:
        yield (
            "The last set stays beside the table, and the next must use exactly "
            f"{spelled(rules.chain)} of its cards."
        )
    if rules.call_seconds:
        yield f"Call “Set!” first. You then have {duration(rules.call_seconds)} to pick the cards."
        yield "A call that runs out counts as a wrong claim."
    yield from _wrong_claims(rules)
    usable = "set that continues the chain" if rules.chain else "set"
    more = counted(rules.extra, "more card")
    yield {
        "auto": f"With no {usable} on the table, the dealer adds {more}.",
        "agreed": f"Stuck? The dealer adds {more} when everybody asks. Asking is free.",
        "paid": f"Stuck? Buy {more} for {counted(PRICE_OF_MORE_CARDS, 'point')}. "
        "You pay whether or not a set was there.",
    }[rules.extra_cards]
    if rules.target:
        yield f"The first to {counted(rules.target, 'point')} wins."
    ends = "Otherwise the game ends" if rules.target else "The game ends"
    yield f"{ends} when the deck is empty and no {usable} is left."
    if rules.late_join:
        yield "Newcomers may sit down after the start."


def _puzzle(rules: Rules) -> Iterator[str]:
    yield f"{rules.table} cards hold exactly {counted(rules.sets, 'set')}. Find every one."
    yield "The cards stay where they are, and one card may be in several sets."
    if rules.min_players == 1:
        yield "Alone, you play against the clock."
    if rules.max_players > 1:
        yield "Against others, a set scores for the first to claim it."
    yield from _wrong_claims(rules)


def _memory(rules: Rules) -> Iterator[str]:
    size = spelled(rules.set_size)
    yield f"All {rules.pack_size} cards lie face down."
    yield from _which_cards(rules)
    kind = "" if rules.purity == "any" else f"{rules.purity} "
    article = "an" if rules.purity == "impure" else "a"
    yield (
        f"On your turn, turn up {size}. If they are {article} {kind}set, "
        f"you keep them and go again. If not, they turn back after {duration(rules.show_seconds)}."
    )
    if rules.max_players > 1:
        yield f"With others, you have {duration(rules.turn_seconds)} for each flip."
        yield "If that time runs out, the turn moves on. With a card up, it counts as a miss."
        yield "After a set you may pass instead, to show the others no more cards."
    yield "At any moment you may announce “No more sets”. If you are right, you take all the rest."
    yield (
        f"If you are wrong, your pile loses {size} cards for each {kind}set still there, and "
        "one for each card on the table, as far as it goes, and you cannot announce again."
    )
    if rules.max_players > 1:
        yield "The largest pile wins."
    if rules.min_players == 1:
        yield "Alone, try to finish in as few turns as you can."
        yield "Alone, a game with a wrong announcement sets no personal best."
    if rules.fines != "off":
        yield (
            f"Fines are counted: one for each {'set won' if rules.fines == 'success' else 'miss'}, "
            "and at the end one for each set behind the leader. A wrong announcement costs a "
            "“finger” a set and a “wafer” a card. You decide what these are."
        )


def _which_cards(rules: Rules) -> Iterator[str]:
    if rules.pack_size < (whole := len(cards_of(rules.pack))):
        yield f"The cards are the first {rules.pack_size} of a pack of {whole}, in order of colour."
    only = [
        _SAYS.get(name, "is {}").format(values[0]).replace("one symbols", "one symbol")
        for name, values in pack_to_names(rules.pack).items()
        if len(values) == 1
    ]
    if only:
        yield f"Every card {listed(only)}."
