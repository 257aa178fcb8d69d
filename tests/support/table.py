"""A game played on the rules alone, with a clock that the test moves."""

import tomllib
from pathlib import Path
from random import Random

from games.rules import commands, engine
from games.rules.dealing import make_deck
from games.rules.record import Move, make_record
from games.rules.state import Person, Setup
from games.rules.step import Refused
from games.rules.validation import validate_rules
from games.rules.view import make_view

SEEDS = Path(__file__).parents[2] / "seeds" / "rulesets"
BUILT_IN = sorted(path.stem for path in SEEDS.glob("*.toml"))


def rules_of(slug="classic", **overrides):
    keys = tomllib.loads((SEEDS / f"{slug}.toml").read_text())
    for about in ("name", "description", "position"):
        keys.pop(about)
    return validate_rules(overrides, keys, deck_given=True)


def person(number):
    return Person(number, ["ada", "bob", "cy", "dee", "eve"][number % 5], "user")


class Table:
    """Players are numbered by the seat that they first took."""

    def __init__(self, ruleset="classic", *, players=2, deck=(), start=True, rated=False, **keys):
        self.rules = rules = rules_of(ruleset, **keys)
        if rules.tables > 1 and not deck:
            deck = make_deck(rules, Random(0))
        whole = (*deck, *sorted(set(rules.cards).difference(deck)))
        setup = Setup(ruleset=ruleset, ruleset_name=ruleset, rules=rules, deck=whole, rated=rated)
        self.now = 1_900_000_000_000
        self.game = engine.open_room("testgame", setup, list(map(person, range(players))), self.now)
        self._moves = []
        self.events = []
        if start:
            assert self.send(0, "start").outcome == "ok"

    def send(self, player, kind, **fields):
        return self.apply(player, commands.parse_command({"type": kind, **fields}))

    def apply(self, player, command):
        try:
            step = engine.apply(self.game, command, self.now, person(player))
        except Refused as refusal:
            return refusal.verdict
        self._keep(step)
        return step.verdict

    def claim(self, player, cards, **fields):
        return self.send(player, "claim", cards=list(cards), **fields)

    def apply_as_site(self, command):
        self._keep(engine.apply(self.game, command, self.now, None))

    def take_a_set(self, player):
        """In any way of playing. It peeks at cards that lie face down."""
        game = self.game
        cards = next(game.board.open_sets(game))
        if self.rules.takes_turns or self.rules.face_down:
            slots = game.setup.deck if self.rules.takes_turns else game.board.table
            return [self.send(player, "flip", slot=slots.index(card)) for card in cards][-1]
        self.send(player, "call")
        return self.claim(player, cards)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        for step in engine.run_clock(self.game, self.now):
            self._keep(step)

    def _keep(self, step):
        self.game, self.events = step.game, step.events
        if engine.is_move(step):
            self._moves.append(Move.of(step))

    @property
    def view(self):
        return make_view(self.game, insider=True)

    @property
    def cards(self):
        return self.view["table"]

    @property
    def status(self):
        return self.view["status"]

    def column(self, name):
        return [player[name] for player in self.view["players"]]

    @property
    def scores(self):
        return self.column("score")

    @property
    def moves(self):
        return [move.recorded(number) for number, move in enumerate(self._moves, start=1)]

    @property
    def record(self):
        return make_record(self.game, self._moves, self.now)
