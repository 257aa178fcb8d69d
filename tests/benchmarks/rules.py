"""The rules' own time: for a move of each built-in ruleset, and for the worst rules we know."""

import random
import statistics
import time
from contextlib import suppress

from games.rules import commands, engine
from games.rules.cards import PROPERTIES
from games.rules.dealing import make_deck
from games.rules.errors import RulesError
from games.rules.matching import find_sets
from games.rules.validation import validate_rules
from tests.support.playthroughs import claimable
from tests.support.table import BUILT_IN, Table, person, rules_of

MOVES = 3000
BIGGEST = {name: list(values) for name, values in PROPERTIES.items()}
FIVE = {"orientation": list(PROPERTIES["orientation"])}
WORST = {
    "768 cards": {"pack": BIGGEST},
    "768 cards, sets of 4": {"pack": BIGGEST, "set_size": 4, "extra": 1},
    "512 cards, sets of 4": {
        "pack": BIGGEST | {"orientation": ["vertical", "diagonal"]},
        "set_size": 4,
        "extra": 1,
    },
    "768 cards, pure sets of 3": {"pack": BIGGEST, "purity": "pure", "extra": 1},
    "768 cards, pure sets of 4": {"pack": BIGGEST, "set_size": 4, "purity": "pure"},
    "256 cards, sets of 4": {"pack": BIGGEST | {"orientation": ["vertical"]}, "set_size": 4},
    "768 cards, a chain": {"pack": BIGGEST, "chain": 1},
    "ghost, a chain on 24 of 243": {"pack": FIVE, "match": "ghost", "chain": 1, "table": 24},
    "an impossible puzzle of 768": {"pack": BIGGEST, "play": "puzzle", "table": 6, "sets": 60},
    "an impossible ghost puzzle": {"match": "ghost", "play": "puzzle", "table": 14, "sets": 1},
    "an impossible ultra puzzle": {"match": "ultra", "play": "puzzle", "table": 27, "sets": 1},
}


def time_moves(slug, count, **keys):
    """Seconds for each move of a player who never errs, with the dealing after it."""
    generator, rules, seconds = random.Random(0), rules_of(slug, **keys), []
    while len(seconds) < count:
        table = Table(slug, players=rules.min_players, deck=make_deck(rules, generator), **keys)
        while table.status == "playing" and len(seconds) < count:
            table.send(0, "call")
            for command in next_moves(table, generator):
                start = time.perf_counter()
                table.game = engine.apply(table.game, command, table.now, person(0)).game
                engine.next_timer(table.game)
                seconds.append(time.perf_counter() - start)
    return seconds


def next_moves(table, generator):
    if table.rules.face_down and not table.rules.takes_turns:
        board = table.game.board
        found = next(board.open_sets(table.game), ())
        return [commands.Flip(board.table.index(card)) for card in found] or [commands.MoreCards()]
    if not table.rules.takes_turns:
        sets = claimable(table)
        return [commands.Claim(generator.choice(sets)) if sets else commands.MoreCards()]
    deck = table.game.setup.deck
    left = [deck[slot] for slot, card in enumerate(table.cards) if card]
    found = next(find_sets(table.rules, left), ())
    return [commands.Flip(deck.index(card)) for card in found] or [commands.Announce()]


def report():
    print(f"The rules' time for a move, over {MOVES} moves each")
    for slug in BUILT_IN:
        ms = [each * 1000 for each in statistics.quantiles(time_moves(slug, MOVES), n=100)]
        print(f"{slug:<22} p50 {ms[49]:6.3f} ms   p99 {ms[98]:6.3f} ms")
    print("The worst rules: time to accept or refuse them, and the slowest of 200 moves")
    for name, keys in WORST.items():
        start, rules = time.perf_counter(), None
        with suppress(RulesError):
            rules = validate_rules(keys)
        verdict = f"{name:<30} {(time.perf_counter() - start) * 1000:5.0f} ms"
        slowest = (
            f"{max(time_moves('classic', 200, **keys)) * 1000:5.1f} ms" if rules else "refused"
        )
        print(f"{verdict}   {slowest}")
