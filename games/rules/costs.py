"""What a mistake costs. The engine charges these figures, and every sentence quotes them."""

from typing import Final, NamedTuple

from games.rules.ruleset import Rules

PRICE_OF_MORE_CARDS: Final = 1


class Cost(NamedTuple):
    points: int = 0
    seconds: int = 0


def wrong_claim_cost(rules: Rules, *, alone: bool) -> Cost:
    """What a wrong claim, or a call that runs out, costs.

    Time is added only in games whose result is a time: a lone player's, or a team's.
    """
    alone = alone or rules.cooperative
    if rules.free_mistakes:
        return Cost()
    if rules.play == "puzzle":
        return Cost(seconds=rules.wrong_seconds) if alone else Cost(points=1)
    if rules.play == "race" and not rules.face_down:
        against_the_clock = alone and rules.extra_cards != "paid"
        return Cost(rules.penalty, rules.wrong_seconds if against_the_clock else 0)
    return Cost()
