"""What happens to an account, as real servers and open sockets see it."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import PASSWORD
from tests.support.server import Server


def is_closed(socket):
    """Without sending anything, which would itself bring a check."""
    assert socket.next("error")["code"] == "not_authenticated"
    with pytest.raises(ConnectionClosed):
        socket.next("never")
    return True


def test_a_ban_ends_sockets_at_once(server):
    admin, (cheat, honest) = server.browser("banner", "--admin"), server.guests(2)
    game = cheat.deal(honest)
    with cheat.socket(game) as one, cheat.socket(game) as two, honest.socket(game) as other:
        admin.submit("/admin/accounts/user/", action="ban", _selected_action=cheat.id)
        assert is_closed(one)
        assert is_closed(two)
        assert other.update_where(lambda view: view["ending"] == "resigned")
    assert cheat.get("me/").status_code == 401


@pytest.mark.parametrize("way", ["logout", "delete"])
def test_logging_out_or_deleting_ends_the_sessions_sockets(server, way):
    browser = server.browser(f"about-to-{way}")
    browser.submit("/accounts/reauthenticate/", password=PASSWORD)
    caller = browser.caller()
    with caller.socket(caller.deal(server.guest())) as socket:
        browser.submit(f"/accounts/{way}/", name=caller.name)
        assert is_closed(socket)


def test_a_guest_who_signs_up_keeps_the_seat_and_the_old_sessions_sockets_end(server):
    browser = server.browser()
    game = browser.submit("/games/", ruleset="classic", company="friends").url.path.split("/")[2]
    with browser.caller().socket(game) as own, server.nobody().socket(game) as watcher:
        browser.submit(
            "/accounts/signup/", username="joiner", password1=PASSWORD, password2=PASSWORD
        )
        assert watcher.update_where(lambda view: view["players"][0]["name"] == "joiner")
        assert is_closed(own)


def test_logging_out_of_the_admin_ends_sockets_too(server):
    browser = server.browser("head", "--admin")
    caller = browser.caller()
    with caller.socket(caller.open()) as socket:
        browser.submit("/admin/logout/")
        assert is_closed(socket)


@pytest.mark.processes
def test_a_class_signs_up_from_one_address_but_guessing_is_stopped(tmp_path):
    env = {"TERCET_RATE_LIMITS": "on", "TERCET_GUESTS": "off"}
    with Server(tmp_path, env=env) as server:
        for number in range(40):
            with server.browser() as pupil:
                fields = {"username": f"zoë{number}", "password1": PASSWORD}
                pupil.submit("/accounts/signup/", password2="a slip", **fields)
                pupil.submit("/accounts/signup/", password2=PASSWORD, **fields)
                assert pupil.get("/api/v1/me/").json()["username"] == f"zoë{number}"
        guesser = server.browser()
        for spelling in ["zoë0", "ZOE\u03080"] * 5:
            guesser.submit("/accounts/login/", login=spelling, password="a guess")
        assert (
            "Too many" in guesser.submit("/accounts/login/", login="zoë0", password=PASSWORD).text
        )
        guesser.submit("/accounts/login/", login="zoë1", password=PASSWORD)
        game = guesser.caller().open()
        with pytest.raises(InvalidStatus, match="401"), server.nobody().socket(game):
            pass
        flood = server.browser()
        assert 429 in (flood.submit("/accounts/signup/").status_code for _ in range(250))
