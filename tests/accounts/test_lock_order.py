"""Requests that meet on PostgreSQL. The test holds a lock until all of them wait, in its order."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from config.common.locks import Lock
from tests.support.clients import PASSWORD
from tests.support.services import wait_until

MATCHMAKING = f"SELECT pg_advisory_xact_lock({Lock.MATCHMAKING.value})"
WAITING = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'
"""

pytestmark = pytest.mark.parametrize("mode", ["postgresql"], indirect=True)


def lined_up(server, lock, *calls):
    connect = partial(psycopg.connect, server.env["DATABASE_URL"])
    with ThreadPoolExecutor() as pool, connect(autocommit=True) as onlooker, connect() as holder:
        holder.execute(lock)
        started = []
        for call in calls:
            started.append(pool.submit(call))
            wait_until(lambda: onlooker.execute(WAITING).fetchone()[0] >= len(started))
    return [each.result() for each in started]


def new_name():
    return f"locks-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def guest(server):
    """A guest's caller, and a call that signs them up and gives the new account's caller."""
    with server.browser() as browser:
        browser.submit("/games/", ruleset="classic", company="friends")

        def sign_up():
            fields = {"username": new_name(), "password1": PASSWORD, "password2": PASSWORD}
            assert browser.submit("/accounts/signup/", **fields).status_code == 200
            return browser.caller()

        caller = browser.caller()
        caller.name = caller.get("me/").json()["username"]
        yield caller, sign_up


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_meets_the_blocked_guests_hand_over(server, guest, order):
    (pest, sign_up), ada = guest, server.guest()
    ada.request("PUT", f"users/{pest.name}/follow/")
    block = partial(ada.request, "PUT", f"users/{pest.name}/block/")
    blocked, account = lined_up(server, MATCHMAKING, *[block, sign_up][::order])[::order]
    assert blocked.status_code == (204 if order == 1 else 404)
    listed = "blocked" if order == 1 else "following"
    assert [each["username"] for each in ada.all(f"me/{listed}/")] == [account.name]


def test_a_guest_who_is_seated_while_signing_up_takes_the_seat_along(server, guest):
    (sender, sign_up), bob = guest, server.guest()
    accept = partial(bob.post, f"challenges/{sender.challenge(bob)}/accept/")
    accepted, account = lined_up(server, MATCHMAKING, accept, sign_up)
    assert bob.view(accepted.json()["game"])["players"][0]["user_id"] == account.id


def test_two_moderators_decide_two_reports_of_one_message(server):
    staff, pest = server.players(new_name(), new_name(), flags=["--admin"]), server.guest()
    said = pest.post(f"games/{pest.open()}/chat/", {"preset": "bye"}).json()["id"]
    report = {"username": pest.name, "reason": "Curt", "message": said}
    first, *others = (staff[0].post("reports/", report).json()["id"] for _ in range(3))
    decisions = [
        partial(each.post, f"reports/{number}/decision/", {"measure": "delete"})
        for each, number in zip(staff, others, strict=True)
    ]
    answers = lined_up(server, f"SELECT FROM chat_report WHERE id = {first} FOR UPDATE", *decisions)
    assert [each.status_code for each in answers] == [204, 204]
    assert [each["username"] for each in staff[0].all("reports/log/")].count(pest.name) == 1
