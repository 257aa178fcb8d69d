"""One journey by touch in each of the engines that the other tests do not use."""

import time
from contextlib import ExitStack

import pytest

from tests.support.browsing import SETTLE_MS
from tests.support.cards import CLASSIC, first_non_set, first_set
from tests.support.other_browsers import firefox, webkit
from tests.support.server import Server
from tests.support.services import wait_until

TABLE = "() => [...document.querySelectorAll('#board [data-card]')].map(card => card.dataset.card)"
TEXT = "selector => document.querySelector(selector).innerText"
LISTEN = """() => {
    window.heard = { faults: [], pointers: [] };
    addEventListener("error", ({ message }) => heard.faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => heard.faults.push(String(reason)));
    addEventListener("pointerdown", ({ pointerType }) => heard.pointers.push(pointerType), true);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def phone(request, need, site, tmp_path):
    with ExitStack() as stack:
        yield need(lambda: stack.enter_context(request.param(tmp_path)))


def claim(phone, choose):
    time.sleep(SETTLE_MS / 1000)
    cards = choose(phone.run(TABLE))
    for code in cards:
        phone.tap(f'#board [data-card="{code}"]')
    return cards


def test_a_game_by_touch(phone, site):
    [host] = site.players(f"host-{type(phone).__name__}")
    game = host.open(deck=CLASSIC, rules={"target": 2})
    phone.open(f"{site.url}/games/{game}/")
    phone.find("#room-players li")
    phone.tap('form[action$="/join/"] button')
    phone.find("#leave")
    phone.run(LISTEN)
    host.send(game, "start")
    phone.find("#board [data-card]")

    claim(phone, first_non_set)
    wait_until(lambda: "Not a set" in phone.run(TEXT, "#status"))
    host.take_sets(game)
    for score in (0, 1, 2):
        wait_until(lambda: set(phone.run(TABLE)) == set(host.view(game)["table"]) - {None})
        claim(phone, first_set)
        wait_until(lambda score=score: host.scores(game) == [1, score])

    phone.find("#play-again")
    assert "You win" in phone.run(TEXT, "#result")
    assert phone.run("() => document.documentElement.scrollWidth <= innerWidth")
    heard = phone.run("() => heard")
    assert (heard["faults"], set(heard["pointers"])) == ([], {phone.POINTER})
