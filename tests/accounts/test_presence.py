"""Being online, on real servers."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.social.presence import LASTS_SECONDS, LINGER_SECONDS
from tests.support.server import Server
from tests.support.services import wait_until


def socket_of(caller, path="me/"):
    url = str(caller.http.base_url.copy_with(scheme="ws")).rstrip("/")
    return connect(f"{url}/ws/{path}", additional_headers=caller.headers, proxy=None)


def wait_for_online(server, count, seconds=15):
    """Asks several times, so that each worker is likely to answer."""
    ask = server.nobody().get
    wait_until(lambda: all(ask("site/").json()["online"] == count for _ in range(6)), seconds)


def wait_for_part(socket, part, condition):
    while True:
        message = json.loads(socket.recv(timeout=20))
        if message.get("id") == part and condition(message["html"]):
            return


def test_people_are_counted_once_until_their_last_socket_closes_or_they_hide(new_server):
    with new_server() as server, ExitStack() as stack:
        ada, bob, fan = server.guests(3)
        fan.request("PUT", f"users/{ada.name}/follow/")
        lobby = stack.enter_context(socket_of(fan, "lobby/?page=home"))
        sockets = [stack.enter_context(socket_of(each)) for each in [ada] * 6 + [bob] * 2]
        wait_for_online(server, 2)
        wait_for_part(lobby, "friends", lambda html: ada.name in html)

        for socket in sockets[1:]:
            socket.close()
        wait_for_online(server, 1, LINGER_SECONDS + 15)
        assert fan.all("me/following/") == [{"username": ada.name, "online": True, "game": None}]

        ada.request("PATCH", "me/preferences/", {"hide_online": True})
        wait_for_online(server, 0)
        wait_for_part(lobby, "friends", lambda html: not html)


def test_the_people_of_a_killed_server_drop_out(new_server, mode, tmp_path):
    with new_server() as server, ExitStack() as stack:
        ada, bob = server.guests(2)
        stack.enter_context(socket_of(ada))
        expected = 0
        if mode == "postgresql":
            # A second host on the same Redis, which sees the first one's people and outlives it.
            other = stack.enter_context(Server(tmp_path, env=server.env))
            bob.http, expected = other.http, 1
            stack.enter_context(socket_of(bob))
            wait_for_online(other, 2)
        wait_for_online(server, expected + 1)
        server.kill()
        server.start()
        wait_for_online(server, expected, LASTS_SECONDS + 10)


def test_a_lobby_socket_that_names_no_page_gets_the_lists_alone(server):
    guest = server.guest()
    with socket_of(guest, "lobby/") as socket:
        messages = [json.loads(socket.recv(timeout=20))]
        game = guest.open()
        while game not in messages[-1]["html"]:
            messages.append(json.loads(socket.recv(timeout=20)))
    assert {(each["type"], *each) for each in messages} == {("lobby", "type", "html")}
    with pytest.raises(InvalidStatus, match="404"):
        socket_of(guest, "lobby/?page=attic")
