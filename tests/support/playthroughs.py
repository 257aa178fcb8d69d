"""Seeded random games under any rules.

`python -m tests.support.playthroughs` stores one for each built-in ruleset that has none.
"""

import json
import random
from itertools import islice, pairwise
from pathlib import Path

from games.rules.dealing import make_deck, puzzle_tables
from games.rules.matching import find_sets
from tests.support.cards import face_up, matches
from tests.support.table import BUILT_IN, Table, rules_of

STORED = Path(__file__).parents[1] / "games" / "rules" / "playthroughs"


def play_at_random(slug, seed, **keys):
    generator = random.Random(seed)
    rules = rules_of(slug, **keys)
    players = generator.randint(rules.min_players, min(rules.max_players, 4))
    table = Table(slug, players=players, deck=make_deck(rules, generator), **keys)
    act, check = act_at_random, check_invariants
    if rules.takes_turns:
        act, check = flip_at_random, check_memory
    elif rules.face_down:
        act, check = peek_at_random, check_face_down
    while table.status == "playing":
        before = table.cards
        table.wait(generator.choice([0, 0.001, 0.5, 2, 2, 25]))
        if table.status == "playing":
            act(table, generator)
        check(table, before)
    return table


def claimable(table):
    """Some of the sets that the view shows to be there."""
    rules, view = table.rules, table.view
    last_set = view["last_set"] if rules.chain and view["last_set"] else ()
    found = [set(cards) for cards in view.get("found", [])]
    sets = find_sets(rules, face_up(view["table"]), last_set)
    return list(islice((cards for cards in sets if set(cards) not in found), 10))


def act_at_random(table, generator):
    player, roll = generator.randrange(len(table.scores)), generator.random()
    if roll < 0.7 and (sets := claimable(table)):
        table.send(player, "call")
        table.claim(player, generator.choice(sets))
    elif roll < 0.8:
        cards = [*face_up(table.cards), *table.game.setup.deck[:6]]
        table.claim(player, generator.sample(cards, table.rules.set_size))
    elif roll < 0.82:
        table.send(len(table.scores), "join")
    else:
        table.send(
            player, "resign" if roll > 0.998 else generator.choice(["call", "more_cards", "hint"])
        )


def flip_at_random(table, generator):
    """Peeks at the deck half of the time, or the game would take too long."""
    view, deck, roll = table.view, table.game.setup.deck, generator.random()
    left = [deck[slot] for slot, card in enumerate(view["table"]) if card]
    found = next(find_sets(table.rules, generator.sample(left, len(left))), None)
    anybody = generator.randrange(len(table.scores))
    if roll < (0.01 if found else 0.3):
        table.send(anybody, "announce")
    elif roll < 0.55 and found and not view["up"]:
        for card in found:
            table.send(view["turn"], "flip", slot=deck.index(card))
    elif roll < 0.8:
        table.send(view["turn"], "flip", slot=generator.randrange(len(deck)))
    else:
        table.send(anybody, "resign" if roll > 0.998 else "end_turn")


def peek_at_random(table, generator):
    """Cheats half of the time, or the game would take too long."""
    player, roll = generator.randrange(len(table.scores)), generator.random()
    lying = table.game.board.table
    if roll < 0.4 and (found := next(table.game.board.open_sets(table.game), None)):
        table.send(player, "end_turn")
        for card in found:
            table.send(player, "flip", slot=lying.index(card))
    elif roll < 0.9:
        table.send(player, "flip", slot=generator.randrange(len(lying) + 1))
    elif roll < 0.92:
        table.send(len(table.scores), "join")
    else:
        table.send(player, "resign" if roll > 0.998 else "more_cards")


def check_face_down(table, before):
    view, deck, board = table.view, table.game.setup.deck, table.game.board
    won = [card for found in board.sets_won() for card in found.cards]
    unseen = deck[len(deck) - view["deck_left"] :]
    assert all(matches(table.rules, found["cards"]) for found in view["recent_sets"])
    assert sorted([*board.cards(), *won, *unseen]) == sorted(deck), "lost or doubled"
    assert table.rules.extra_cards == "paid" or table.scores == table.column("sets")
    shown = json.dumps([view, [{**event, "completed_by": None} for event in table.events]])
    secret = [*unseen, *board.cards()] if view["status"] == "playing" else unseen
    assert not [card for card in secret if f'"{card}"' in shown], "a hidden card shows"
    if view["ending"] == "played_out":
        assert not claimable(table)


def check_memory(table, before):
    view, deck = table.view, table.game.setup.deck
    won = [card for found in view["recent_sets"] for card in found["cards"]]
    assert all(matches(table.rules, found["cards"]) for found in view["recent_sets"])
    assert sorted(won) == sorted(deck[slot] for slot, card in enumerate(view["table"]) if not card)
    assert all(card in (None, "?", deck[slot]) for slot, card in enumerate(view["table"]))
    assert [card for old, card in zip(before, view["table"], strict=True) if card and not old] == []
    lost = sum(each["lost"] for each in view["announcements"])
    rest = len(deck) - len(won) if view["ending"] == "announced" else 0
    assert (sum(table.scores), min(table.scores) >= 0) == (len(won) + rest - lost, True)
    if view["status"] == "playing":
        hidden = [deck[slot] for slot, card in enumerate(view["table"]) if card == "?"]
        assert len(face_up(view["table"])) - len(hidden) == len(view["up"]) <= table.rules.set_size
        assert not [card for card in hidden if f'"{card}"' in json.dumps([view, table.events])]


def check_invariants(table, before):
    rules, deck, view = table.rules, table.game.setup.deck, table.view
    sets = [
        move["cards"] for move in table.moves if (move["type"], move["outcome"]) == ("claim", "ok")
    ]
    assert all(matches(rules, cards) for cards in sets[-1:])
    if rules.play == "puzzle":
        done = min(len(sets) // rules.sets, rules.tables - 1)
        tables, here = puzzle_tables(rules, deck), sets[done * rules.sets :]
        assert (view["table_number"], view["table"]) == (done + 1, list(tables[done]))
        assert len(set(map(frozenset, here))) == len(here)
        assert view["found"] == here
        unseen = set(deck).difference(*tables[: done + 1])
    else:
        taken, unseen = sets[0][:] if sets else [], deck[len(deck) - view["deck_left"] :]
        for last, cards in pairwise(sets):
            assert len(set(cards) & set(last)) == rules.chain
            taken += set(cards) - set(last)
        assert sorted([*face_up(view["table"]), *taken, *unseen]) == sorted(deck), "lost or doubled"
        for slot, card in enumerate(before):
            stays = card is None or card in taken or view["table"][slot : slot + 1] == [card]
            assert stays or (rules.shuffle and set(before) & set(sets[-1])), "a card moved"
        assert view["table"][-1:] != [None]
    # The card that completes an ultra set follows from the set, wherever it lies.
    shown = json.dumps([view, [{**event, "completed_by": None} for event in table.events]])
    assert not [card for card in unseen if f'"{card}"' in shown], "the deck shows"
    if rules.cooperative and view["ending"]:
        assert {each["rank"] for each in view["players"] if not each["resigned"]} <= {1}
    if view["ending"] == "played_out":
        assert not claimable(table)
    elif view["status"] == "playing" and (rules.play, rules.extra_cards) != ("race", "agreed"):
        assert claimable(table) or rules.extra_cards == "paid"


if __name__ == "__main__":
    for slug in BUILT_IN:
        if not (path := STORED / f"{slug}.json").exists():
            path.write_text(
                json.dumps(play_at_random(slug, 0).record, separators=(",", ":")) + "\n"
            )
            print(f"Stored {path.name}")
