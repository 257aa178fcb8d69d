import re

from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.cards import A_SET, ANOTHER_SET


def test_a_claim_made_while_the_server_is_down_counts_when_it_is_back(person, site):
    player, rival = person(PHONE), site.guest()
    game = player.sit_with(rival)
    site.kill()
    warning = player.page.locator("#connection")
    expect(warning).to_contain_text("Reconnecting")
    player.pick(A_SET)
    site.start()
    player.wait_until_gone(A_SET)
    expect(warning).to_be_empty()
    assert rival.scores(game) == [0, 1]
    assert player.table() == rival.view(game)["table"]


def test_a_socket_that_died_in_silence_is_replaced(person, site):
    """As after a phone has slept: nothing arrives, and nothing says so."""
    player, rival, dead = person(PHONE), site.guest(), set()
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda text: socket in dead or socket.send(text))

    player.page.route_web_socket(re.compile("/ws/"), relay)
    game = player.sit_with(rival)
    dead.update(sockets)
    rival.claim(game, ANOTHER_SET)
    # The server hears this claim twice: its first answer is lost.
    player.pick(A_SET)
    player.wait_until_gone(A_SET)
    assert rival.scores(game) == [1, 1]
    assert player.table() == rival.view(game)["table"]
