"""The browser's rules and the server's play the same seeded games, and must agree on every move."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest
from django.utils import translation

from games.offline.page import start_data
from games.sentences.parts import in_parts
from tests.support.services import find_program
from tests.support.table import Table, rules_of

PLAYER = Path(__file__).parents[2] / "js" / "support" / "play-offline.js"
# What only a server knows, or the offline game leaves out.
NOT_COMPARED = {"id", "ruleset_name", "seq", "may_pause", "name", "kind"}
SERVERS_WORDS = {"reason", "sentence", "params"}
# Sixteen cards with no set among them, so that one deal of three more is not enough.
NO_SET = [f"{number:04b}" for number in range(16)]


def play_on_the_server(seed):
    """Returns the deck and the moves, and what came of each move."""
    random = Random(seed)
    deck = random.sample(rules_of().cards, 81)
    if seed % 10 == 0:
        deck = [*NO_SET, *(card for card in deck if card not in NO_SET)]
    table = Table(players=1, deck=deck)
    started_at, moves, steps = table.now, [], [{"view": plain(table.view)}]
    while table.status == "playing":
        table.wait(random.uniform(0.5, 9))
        move = choose_move(table, random, may_resign=seed % 10 == 1)
        verdict = table.send(0, move["type"], **{k: v for k, v in move.items() if k != "type"})
        moves.append(move | {"at": table.now - started_at})
        said = {"outcome": verdict.outcome}
        if verdict.outcome == "wrong":
            said |= {"code": verdict.code, "parts": in_parts(verdict.detail)}
        events = [] if verdict.outcome == "refused" else table.events
        steps.append(plain({"verdict": said, "events": events, "view": table.view}))
    return {"deck": deck, "moves": moves}, steps


def choose_move(table, random, may_resign):
    chance, cards = random.random(), table.game.board.cards()
    if may_resign and chance < 0.1:
        return {"type": "resign"}
    if chance < 0.25:
        return {"type": "claim", "cards": random.sample(cards, 3)}
    if chance < 0.28:
        return {"type": "claim", "cards": [cards[0]] * 3}
    sets = list(table.game.board.open_sets(table.game))
    return {"type": "claim", "cards": random.sample(random.choice(sets), 3)}


def plain(value):
    """As it would come out of JSON, with the spaces between sentences trimmed."""
    if isinstance(value, dict):
        left_out = NOT_COMPARED | SERVERS_WORDS
        return {key: plain(inner) for key, inner in value.items() if key not in left_out}
    if isinstance(value, list | tuple):
        return [piece for piece in map(plain, value) if piece != ""]
    return value.strip() if isinstance(value, str) else value


@pytest.mark.processes
@pytest.mark.parametrize(("language", "count"), [("en", 20), ("de", 2), ("zh-hans", 2)])
def test_both_rules_play_the_same_games(need, language, count):
    node = need(lambda: find_program("node", package="nodejs"))
    with translation.override(language):
        games, expected = zip(*map(play_on_the_server, range(count)), strict=True)
        cases = {"start": start_data(rules_of()), "started_at": Table().now, "games": games}

    done = subprocess.run(
        [node, PLAYER], input=json.dumps(cases), capture_output=True, text=True, check=True
    )

    for seed, (ours, theirs) in enumerate(zip(expected, json.loads(done.stdout), strict=True)):
        for number, (step, answer) in enumerate(zip(ours, theirs, strict=True)):
            assert plain(answer) == step, f"game {seed}, move {number}"
    views = [step["view"] for steps in expected for step in steps]
    assert {view["ending"] for view in views} == {None, "played_out", "resigned"}
    assert {len(view["table"]) for view in views} >= {12, 15, 18}
