"""What takes real sockets, or requests that meet."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.login_cards import class_with_cards, logged_in


def test_limits_hold_for_requests_that_meet_and_a_new_card_closes_sockets(server):
    [teacher] = server.players("hurried-teacher")
    path, [card] = class_with_cards(teacher, "Ada")

    def add_seventy(batch):
        roster = "\n".join(f"Child {batch}{number}" for number in range(70))
        return teacher.post(f"{path}roster/", roster.encode()).status_code

    def make_class(number):
        return teacher.post("clubs/", {"name": f"Class {number}", "kind": "class"}).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(add_seventy, "abcd")) == [200, 200, 409, 409]
        assert sorted(pool.map(make_class, range(24))) == [201] * 19 + [409] * 5

    tablet = server.browser()
    tablet.submit("/card/", key=card["key"])
    address = f"{server.url.replace('http', 'ws')}/ws/me/"
    for pupil in tablet.caller(), None:
        headers = (pupil or logged_in(server.http, card)).headers
        with connect(address, additional_headers=headers, proxy=None) as socket:
            card = teacher.post(f"{path}members/{card['username']}/key/").json()
            with pytest.raises(ConnectionClosed):
                read_to_the_end(socket)


def read_to_the_end(socket):
    while True:
        socket.recv(timeout=10)
