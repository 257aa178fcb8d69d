import re

from playwright.sync_api import expect

from tests.support.browsing import PHONE, box_of
from tests.support.cards import A_SET, ANOTHER_SET
from tests.support.distance import seem_far
from tests.support.services import wait_until


def test_a_claim_made_while_the_server_is_down_counts_when_it_is_back(person, site):
    player, rival = person(PHONE), site.guest()
    game = player.sit_with(rival)
    site.kill()
    warning = player.page.locator("#connection")
    expect(warning).to_contain_text("Reconnecting")
    board = box_of(player.page.locator("#board"))
    assert box_of(warning)["y"] >= board["y"] + board["height"]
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


def test_a_player_is_told_that_the_other_has_gone_and_is_back(person, site):
    host, friend = person(PHONE), person()
    friend.join(link := host.host(), "Grandma")
    host.button("Start the game").click()
    friend.wait_for_cards()
    friend.page.goto("about:blank")
    expect(host.status).to_have_text(
        "Grandma has lost the connection. The game goes on. They can come back."
    )
    expect(host.page.locator("#scores")).to_contain_text("Grandma(not here)")
    friend.page.goto(link)
    expect(host.status).to_contain_text("Grandma is back.")
    expect(host.page.locator("#scores")).not_to_contain_text("not here")


def test_the_table_shows_each_seats_lag_and_a_held_claim_counts(person, site):
    player, rival = person(PHONE), site.guest()
    game = player.sit_with(rival)
    wait_until(lambda: "lag_ms" in rival.view(game)["players"][1])
    board = box_of(player.page.locator("#board"))
    with rival.socket(game) as far:
        seem_far(far, 0.3)
        # No move is needed for a figure to show.
        expect(player.page.locator("#scores [data-lag$=' ms']")).to_have_count(2)
        player.pick(A_SET)
        player.wait_until_gone(A_SET)
        for seat in (0, 1):
            score = player.page.locator(f"#score-{seat}")
            expect(score).to_have_attribute("data-lag", re.compile(r"\d.* ms"))
    expect(player.page.locator("#scores [data-lag]")).to_have_count(1)
    assert box_of(player.page.locator("#board")) == board
