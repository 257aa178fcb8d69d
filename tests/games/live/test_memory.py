import json
import random
import re
from functools import partial

from tests.support.cards import all_sets
from tests.support.clients import command
from tests.support.services import at_once, wait_until
from tests.support.table import rules_of

RULES = rules_of("consetration")
VALUES = re.compile("red|green|purple|oval|diamond|squiggle|solid|shaded|open")


def cards_in(text):
    return set(re.findall(r"(?<![\w.-])[012]{3}0(?![\w.-])", text))


def test_nothing_that_is_sent_shows_a_card_that_is_face_down(server):
    """Everything that a player and a spectator can get, after every move of a whole game."""
    ada, bob, eve = server.guests(3)
    generator = random.Random(4)
    deck = generator.sample(RULES.cards, 27)
    game = ada.deal(bob, ruleset="consetration", deck=deck, rules={"show_seconds": 120})
    players, sent, ever_up = (ada, bob), [], set()

    def move(seat, kind, **fields):
        sent.append((players[seat], command(kind, **fields)))
        result = players[seat].post(f"games/{game}/commands/", sent[-1][1]).json()
        view = eve.view(game)
        if view["status"] != "playing":
            return
        hidden = {deck[slot] for slot, card in enumerate(view["table"]) if card == "?"}
        ever_up.update(set(deck) - hidden)
        with bob.socket(game) as reloaded:
            messages = [reloaded.received, own.update_at(view["seq"]), fan.update_at(view["seq"])]
        paths = [f"/games/{game}/", "/lobby/", f"/api/v1/games/{game}/record/"]
        pages = [server.http.get(path).text for path in paths]
        heard = json.dumps([result, view, bob.view(game), messages]) + "".join(pages)
        assert not cards_in(heard) & hidden
        assert cards_in(heard) == set(deck) - hidden, "the search for cards finds those on show"
        if not view["up"]:
            # Nor in words, such as the reason for a miss, fetched again under its id.
            repeats = [who.post(f"games/{game}/commands/", body).text for who, body in sent[-4:]]
            assert not VALUES.search(json.dumps([repeats, {**view, "rules": None}]))

    with ada.socket(game) as own, server.nobody().socket(game) as fan:
        left, seat = list(deck), 0
        move(1, "announce")
        while sets := all_sets(RULES, left):
            miss = generator.sample(left, 3)
            if len(left) > 15 and tuple(sorted(miss)) not in sets:
                for card in miss:
                    move(seat, "flip", slot=deck.index(card))
                move(seat, "end_turn")
                seat = 1 - seat
            for card in sets[0]:
                move(seat, "flip", slot=deck.index(card))
                left.remove(card)
        move(0, "announce")
    assert ada.view(game)["status"] == "finished"
    assert len(ever_up) > 15


def test_an_announcement_that_races_the_last_flip_has_one_result(server):
    ada, bob = server.guests(2)
    for _ in range(6):
        # One set, and one card more.
        game = ada.deal(bob, ruleset="consetration", deck=RULES.cards[:4], rules={"pack_size": 4})
        for slot in (0, 1):
            ada.send(game, "flip", slot=slot)
        flip, announce = at_once(
            partial(ada.send, game, "flip", slot=2), partial(bob.send, game, "announce")
        )
        expected = ("ok", [3, 1]) if flip["seq"] < announce["seq"] else ("wrong", [3, 0])
        assert (flip["outcome"], (announce["outcome"], ada.scores(game))) == ("ok", expected)


def test_a_player_who_vanishes_loses_the_turn_across_a_restart(new_server):
    with new_server() as server:
        ada, bob = server.guests(2)
        game = ada.deal(bob, ruleset="consetration", deck=None, rules={"turn_seconds": 2})
        ada.send(game, "flip", slot=0)
        server.kill()
        server.start()
        wait_until(lambda: bob.view(game)["players"][1]["turns"])
        view = bob.view(game)
        assert (view["table"], view["players"][0]["wrong"]) == (["?"] * 27, 1)
