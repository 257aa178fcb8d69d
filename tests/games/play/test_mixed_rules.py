"""Random mixes of rule keys, played with bots, handicaps and pauses. No database is needed."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import replace

from games.bots import playing
from games.history.replay import frames
from games.learn.review import review_of
from games.play.audiences import Audience, broadcasts_for
from games.play.messages import Result
from games.rules import commands, engine, schemas
from games.rules.dealing import make_deck, puzzle_tables
from games.rules.errors import RulesError
from games.rules.handicap_offer import offered_rests
from games.rules.record import replay
from games.rules.step import Refused
from games.rules.verify import verify
from games.rules.view import turned_view
from tests.support.kinds import long
from tests.support.playthroughs import act_at_random, flip_at_random, peek_at_random
from tests.support.table import BUILT_IN, Table, rules_of

FOR_ALL = {"time_limit": [40, 400]}
FACE_UP = {"cooperative": [True], "free_mistakes": [True], "hints": [True]}
KEYS = {
    "memory": FOR_ALL,
    "puzzle": FOR_ALL | FACE_UP | {"tables": [2, 3]},
    "race": FOR_ALL
    | FACE_UP
    | {
        "shuffle": [True],
        "face_down": [True],
        "extra_cards": ["agreed", "paid"],
        "call_seconds": [5],
        "late_join": [True],
        "target": [3, 8],
    },
}
MOST_TURNS = 60
RECORD = Draft202012Validator(schemas.record_schema())


def cards_in(text):
    # The card that completes an ultra set follows from the set, wherever it lies.
    return set(re.findall(r'"([0-3]{4,5})"', re.sub(r'"completed_by":"\d+"', "", text)))


def random_rules(generator):
    while True:
        slug = generator.choice(BUILT_IN)
        choices = KEYS[rules_of(slug).play].items()
        keys = {name: generator.choice(each) for name, each in choices if generator.random() < 0.4}
        try:
            return slug, keys, rules_of(slug, **keys)
        except RulesError:
            continue


def may_be_seen(game):
    """The cards that a player at this table may be told of."""
    rules, board, deck = game.setup.rules, game.board, game.setup.deck
    if board is None or game.state.pause:
        return set()
    won = {card for found in board.sets_won() for card in found.cards}
    is_revealed = game.state.is_over and not game.setup.sealed
    if rules.takes_turns:
        return set(deck) if is_revealed else won | {deck[slot] for slot in board.up}
    if rules.play == "puzzle":
        return won | set(puzzle_tables(rules, deck)[board.table_number - 1])
    return won if rules.face_down and not is_revealed else won | set(board.cards())


class WatchedTable(Table):
    """Runs bots as the write path does, and checks all that each step sends."""

    def __init__(self, generator, *arguments, **options):
        self.generator = generator
        super().__init__(*arguments, **options)

    def wait(self, seconds):
        super().wait(seconds)
        if step := playing.move_if_due(self.game, self.now):
            assert not isinstance(step.command, commands.Refresh), "a bot's plan was refused"
            self._keep(step)

    def _keep(self, step):
        playing.react(step, self.generator)
        super()._keep(step)
        game, allowed = step.game, may_be_seen(step.game)
        for _, message in broadcasts_for(step):
            is_outside = message["audience"] == Audience.OUTSIDERS
            assert cards_in(message["text"]) <= (set() if is_outside else allowed)
        result = Result(step.verdict, step.state.seq).showing(step.shown).message("id")
        assert not (game.state.pause and cards_in(json.dumps(result)))
        for seat, player in enumerate(game.state.players):
            own = set(game.board.turned_up_by(seat).values()) if game.board else set()
            shown = cards_in(json.dumps(turned_view(game, seat)))
            assert shown <= (set() if game.state.pause else own)
            assert not (game.setup.rules.free_mistakes and game.penalty_ms)
            if player.handicap and seat == step.seat and step.command.type in ("claim", "flip"):
                assert step.now >= (step.before.state.players[seat].rest_ends_at or 0)
        assert (engine.next_timer(game) is None) == game.state.is_over


def set_a_table(generator):
    slug, keys, rules = random_rules(generator)
    seats = generator.randint(rules.min_players, min(rules.max_players, 4))
    people = generator.randint(1, seats)
    deck = make_deck(rules, generator)
    table = WatchedTable(generator, slug, players=people, deck=deck, start=False, **keys)
    for _ in range(seats - people):
        table.send(0, "add_bot", level=generator.randint(1, 4))
    for seat in range(seats):
        table.send(0, "handicap", seat=seat, seconds=generator.choice([0, 0, 3, 30]))
    table.game.setup = replace(table.game.setup, sealed=generator.random() < 0.3)
    assert table.send(0, "start").outcome == "ok"
    return table


def act(table, generator):
    """A move, or something about a pause. Much of it is refused."""
    anybody, roll = generator.randrange(len(table.scores)), generator.random()
    if table.game.state.pause and roll < 0.5:
        table.send(anybody, "resume")
        send_as_site(table, commands.Release())
    elif table.game.state.pause:
        table.wait(generator.choice([0, 40, 3000]))
        table.apply(anybody, commands.Withdraw() if roll > 0.93 else commands.MoreCards())
        assert table.claim(anybody, table.game.setup.deck[: table.rules.set_size]).outcome != "ok"
    elif roll < 0.08:
        table.send(anybody, "pause")
    elif roll < 0.1:
        send_as_site(table, commands.Hold())
    elif table.rules.takes_turns:
        flip_at_random(table, generator)
    else:
        (peek_at_random if table.rules.face_down else act_at_random)(table, generator)


def send_as_site(table, command):
    with suppress(Refused):
        table.apply_as_site(command)


def play(seed):
    generator = Random(seed)
    table = set_a_table(generator)
    for _ in range(MOST_TURNS):
        table.wait(generator.choice([0, 0.001, 0.5, 2, 2, 25]))
        if table.status != "playing":
            return table
        act(table, generator)
    table.wait(2 * 24 * 3600)
    return table


@pytest.mark.parametrize("seed", [*range(4), *map(long, range(4, 40))])
def test_no_hidden_card_is_sent_and_the_record_verifies(seed):
    table = play(seed)
    record = json.loads(json.dumps(table.record))
    RECORD.validate(record)
    verify(record)
    *_, last = replay(record)
    assert (last.game.duration_ms, last.game.penalty_ms) == (
        table.game.duration_ms,
        table.game.penalty_ms,
    )
    assert last.game.board.sets_won() == table.game.board.sets_won()
    assert len(list(frames(record))) == len(record["moves"]) + 1
    assert len(review_of(record).taken) == len(table.game.board.sets_won())
    assert all(0 <= each <= 30 for each in offered_rests(table.game) or ())
