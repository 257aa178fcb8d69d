import json
import random
import re
from functools import partial

from tests.support.cards import all_sets
from tests.support.clients import command, text_of
from tests.support.server import in_default_mode_only
from tests.support.services import at_once, wait_until
from tests.support.table import rules_of

RULES = rules_of("consetration")
VALUES = re.compile(r"\b(red|green|purple|oval|diamond|squiggle|solid|shaded|open)s?\b")
START = re.compile('<script id="start" type="application/json">(.*?)</script>')


def cards_in(text):
    """A time such as `"took_ms": 2120` is no card."""
    return set(re.findall(r"(?<!_ms\": )(?<![\w.-])[012]{3}0(?![\w.-])", text))


@in_default_mode_only
def test_nothing_that_is_sent_shows_a_card_that_is_face_down(server):
    """Everything that the players and a spectator are sent or can fetch, after every move."""
    ada, bob, eve = server.guest(), server.browser_guest(), server.guest()
    generator = random.Random(4)
    deck = generator.sample(RULES.cards, 27)
    game = ada.deal(bob, ruleset="consetration", deck=deck, rules={"show_seconds": 120})
    sent, ever_up = [], set()
    statuses = {f"/games/{game}/": 200, "/lobby/": 200, f"/api/v1/games/{game}/record/": 409}

    def move(seat, kind, **fields):
        sent.append(((ada, bob)[seat], command(kind, **fields)))
        sockets[seat].write(sent[-1][1])
        seq = sockets[seat].next("result")["seq"]
        views = [each.view(game) for each in (ada, bob, eve)]
        if views[0]["status"] != "playing":
            return
        with bob.socket(game) as reloaded:
            frames = reloaded.received
        for socket in sockets:
            socket.update_at(seq)
            frames += socket.received
            socket.received = []
        repeats = [who.post(f"games/{game}/commands/", body).json() for who, body in sent[-4:]]
        pages = [
            text_of(server.http.get(path, headers=who.headers), status)
            for who in (bob, server.nobody())
            for path, status in statuses.items()
        ]
        assert f'"user_id": {bob.id}, "now_ms"' in pages[0]
        embedded = [json.loads(re.search(START, page)[1])["game"] for page in pages[::3]]
        data = json.dumps([views, frames, repeats, embedded])
        on_show = {deck[slot] for slot, card in enumerate(views[0]["table"]) if card != "?"}
        ever_up.update(on_show)
        assert cards_in(data + "".join(pages)) == on_show
        if not views[0]["up"]:
            # Nor in words, such as the reason for a miss.
            assert not VALUES.search(re.sub(r'"pack": {.*?}', "", data))

    with ada.socket(game) as first, bob.socket(game) as second, eve.socket(game) as fan:
        sockets, left, seat = (first, second, fan), list(deck), 0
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


@in_default_mode_only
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
