"""Every built-in ruleset with face-down cards or later tables is enrolled by its rules."""

import json
import random
import re

import pytest

from games.models import Game
from games.rules.dealing import puzzle_tables
from games.rules.matching import find_sets, is_set
from tests.support.clients import command
from tests.support.inprocess import browser
from tests.support.server import in_default_mode_only
from tests.support.table import BUILT_IN, rules_of

PRIVATE_FLIPS = [slug for slug in BUILT_IN if rules_of(slug).face_down]
VALUES = re.compile(r"\b(red|green|purple|oval|diamond|squiggle|solid|shaded|open)s?\b")


def cards_in(text):
    return set(re.findall(r'"([0-3]{4,5})"', text))


def opening(rules):
    """A deck, and the slots of a set and of a miss on its first table that share no card."""
    deck = random.Random(4).sample(rules.cards, rules.pack_size)
    won = [deck.index(card) for card in next(find_sets(rules, deck[: rules.table]))]
    miss = [slot for slot in range(rules.table) if slot not in won][: rules.set_size]
    assert not is_set(rules, [deck[slot] for slot in miss])
    return deck, won, miss


@in_default_mode_only
@pytest.mark.parametrize("slug", PRIVATE_FLIPS)
def test_what_one_player_turns_up_reaches_nobody_else(server, slug):
    """All that a rival, their second tab and a watcher are sent or can fetch, after every move."""
    ada, bob, eve = server.guest(), server.browser_guest(), server.guest()
    deck, won, miss = opening(rules_of(slug))
    game = ada.open(slug, deck=deck)
    bob.send(game, "join")
    paths = [f"/games/{game}/{page}" for page in ("", "replay/", "review/", "summary/")]
    paths += [f"/api/v1/games/{game}/{route}" for route in ("", "turned/", "record/")]

    def seen_by_others(body):
        seq = ada.post(f"games/{game}/commands/", body).json()["seq"]
        with bob.socket(game) as second_tab:
            frames = second_tab.received
        for socket in sockets:
            socket.update_at(seq)
            frames += socket.received
            socket.received = []
        # A receipt is its sender's, so the same id is a new command from anybody else.
        guesses = [command("claim", cards=[deck[slot] for slot in won]), command("hint")]
        frames += [
            who.post(f"games/{game}/commands/", guess | {"id": body["id"]}).json()
            for who in (bob, eve)
            for guess in guesses
        ]
        assert {each["outcome"] for each in frames if each["type"] == "result"} == {"refused"}
        answers = [
            server.http.get(path, headers=who.headers) for path in paths for who in (bob, eve)
        ]
        assert answers[0].status_code == 200
        listed = [
            each
            for rows in eve.get("lobby/").json().values()
            for each in (rows if isinstance(rows, list) else ())
            if each.get("id") == game
        ]
        assert listed
        return json.dumps([frames, listed]), "".join(each.text for each in answers)

    with bob.socket(game) as rival, eve.socket(game) as watcher:
        sockets = (rival, watcher)
        for body in [command("start"), *(command("flip", slot=s) for s in [*miss, *won[:-1]])]:
            data, pages = seen_by_others(body)
            assert cards_in(data + pages) == set()
            assert not VALUES.search(re.sub(r'"pack": {.*?}', "", data))
            assert '"slot' not in data
        data, pages = seen_by_others(command("flip", slot=won[-1]))
        assert cards_in(data) == cards_in(pages) == {deck[slot] for slot in won}


@pytest.mark.parametrize("slug", PRIVATE_FLIPS)
def test_a_player_who_resends_or_reloads_gets_their_own_cards_back(server, slug):
    ada, bob, eve = server.guests(3)
    deck, _, miss = opening(rules_of(slug))
    game = ada.deal(bob, ruleset=slug, deck=deck)
    flips = [command("flip", slot=slot) for slot in miss]
    with ada.socket(game) as socket:
        results = []
        for body in flips:
            socket.write(body)
            results.append(socket.next("result"))
    assert [each["cards"] for each in results] == [[deck[slot]] for slot in miss]
    assert [ada.post(f"games/{game}/commands/", body).json() for body in flips] == results

    path = f"games/{game}/turned/"
    assert ada.get(path).json() == {
        "seq": results[-1]["seq"],
        "flips": len(miss),
        "slots": miss,
        "cards": [deck[slot] for slot in miss],
    }
    assert ada.get(path).headers["Cache-Control"] == "no-store"
    assert bob.get(path).json()["cards"] == []
    assert (eve.get(path).status_code, server.nobody().get(path).status_code) == (403, 401)


@pytest.mark.django_db
@pytest.mark.parametrize("slug", [slug for slug in BUILT_IN if rules_of(slug).tables > 1])
def test_no_page_or_route_shows_a_later_table(api, slug):
    ada, rules, page = api("ada"), rules_of(slug), browser("ada")
    game = ada.deal(ruleset=slug, deck=None)
    first, second, *_ = puzzle_tables(rules, Game.objects.get(id=game).deck.split())
    paths = [f"/games/{game}/{part}" for part in ("replay/", "review/", "summary/", "")]
    paths += [f"/api/v1/games/{game}/{route}" for route in ("", "record/")]
    assert cards_in("".join(page.get(path).text for path in paths)) == set(first)
    for cards in find_sets(rules, first):
        ada.claim(game, cards)
    assert cards_in("".join(page.get(path).text for path in paths)) == set(second)
