"""Simulated people, who play through the real rules at a given pace.

`python -m tests.support.paces` prints how well the offered handicaps even out their games.
"""

import math
import random
import statistics
from itertools import product
from typing import NamedTuple

from games.rules.dealing import make_deck
from games.rules.handicap_offer import offered_rests
from tests.support.table import Table, rules_of

SPREAD = 0.5
TIMES = {
    "exponential": lambda chance, mean: chance.expovariate(1 / mean),
    "log-normal": lambda chance, mean: chance.lognormvariate(
        math.log(mean) - SPREAD**2 / 2, SPREAD
    ),
}


class Model(NamedTuple):
    times: str
    looks_while_resting: bool
    # Whether a search begins again when somebody else takes a set.
    starts_afresh: bool

    def __str__(self):
        looks = "looks while resting" if self.looks_while_resting else "looks away"
        return f"{self.times}, {looks}, {'starts afresh' if self.starts_afresh else 'carries on'}"


MODELS = [Model(*each) for each in product(TIMES, (False, True), (False, True))]


def play(model, paces, rests, chance):
    """A classic game between players who take `paces` seconds for a set, on average."""
    table = Table(players=len(paces), deck=make_deck(rules_of(), chance), start=False)
    for seat, seconds in enumerate(rests):
        table.send(0, "handicap", seat=seat, seconds=seconds)
    table.send(0, "start")

    def next_claim_at(seat):
        rested_at = max(table.now, table.game.state.players[seat].rest_ends_at or 0)
        search_ms = round(1000 * TIMES[model.times](chance, paces[seat]))
        if model.looks_while_resting:
            return max(rested_at, table.now + search_ms)
        return rested_at + search_ms

    due = [next_claim_at(seat) for seat in range(len(paces))]
    while not table.game.state.is_over:
        table.now, taker = min((at, seat) for seat, at in enumerate(due))
        assert table.claim(taker, next(table.game.board.open_sets(table.game))).outcome == "ok"
        for seat in range(len(paces)) if model.starts_afresh else [taker]:
            due[seat] = next_claim_at(seat)
    return table.game


def shares(model, paces, sittings, games=2, rests=None):
    """For each game of a sitting that takes up every offer: each player's shares of the sets."""
    chance, found = random.Random(17), [[[] for _ in paces] for _ in range(games)]
    for _ in range(sittings):
        current = rests or [0] * len(paces)
        for number in range(games):
            game = play(model, paces, current, chance)
            sets = [player.sets for player in game.state.players]
            for seat, own in enumerate(sets):
                found[number][seat].append(own / sum(sets))
            current = offered_rests(game) or current
    return found


if __name__ == "__main__":
    for paces in ((3, 12), (3, 6), (6, 24), (3, 30), (3, 6, 12)):
        print(f"\nPaces {paces}: mean shares in games 1 to 3; how many second games were even")
        for model in MODELS:
            games = shares(model, paces, 200, games=3)
            means = [":".join(f"{100 * statistics.mean(s):.0f}" for s in each) for each in games]
            even = statistics.mean(max(g) <= 1.5 * min(g) for g in zip(*games[1], strict=True))
            print(f"{model!s:50}", *(f"{each:>9}" for each in means), f"{even:6.0%}")
