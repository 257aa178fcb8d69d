"""The limits on the size of any request."""

import asyncio

import pytest

from config.common.api.json import read_json
from config.common.request_size import cutting_long_bodies
from tests.support.events import Desk
from tests.support.server import in_default_mode_only

MB = 2**20
FORM_LIMIT = "A form may have 2 MB with its file, and 4,200 fields, at most."


@pytest.mark.parametrize(("pieces", "passed_on"), [(1, 1), (2, 2), (3, 3), (500, 3)])
def test_no_more_of_a_body_is_passed_on_than_shows_that_it_is_too_large(pieces, passed_on):
    piece, heard = {"type": "http.request", "body": b"x" * MB, "more_body": True}, []
    sent = iter(
        [*[piece] * (pieces - 1), piece | {"more_body": False}, {"type": "http.disconnect"}]
    )

    async def receive():
        return next(sent)

    async def application(_scope, receive, _send):
        while (message := await receive())["type"] == "http.request":
            heard.append(message["more_body"])

    asyncio.run(cutting_long_bodies(application)({}, receive, None))
    assert heard == [True] * (passed_on - 1) + [False]


@pytest.mark.django_db
@pytest.mark.parametrize("body", ["x=1&" * 4201, "x=" + "1" * 2 * MB], ids=["fields", "bytes"])
def test_a_form_past_a_limit_is_told_the_limit(client, body):
    response = client.post("/accounts/language/", body, "application/x-www-form-urlencoded")
    assert (response.status_code, FORM_LIMIT in response.text) == (413, True)


def test_json_may_be_ten_levels_deep():
    assert read_json("[" * 10 + "]" * 10)
    with pytest.raises(ValueError, match="limit of levels is 10"):
        read_json("[" * 11 + "]" * 11)


@pytest.mark.parametrize("length", [61, 201])
def test_an_entry_with_a_long_name_is_told_the_true_limit(api, length):
    refusal = Desk(api("ada")).post("entries/", {"name": "x" * length}).json()
    assert refusal["fields"] == {"name": ["A name has 60 characters at most."]}


@in_default_mode_only
def test_a_body_that_was_cut_is_refused_with_the_limit_of_its_kind(server):
    guest, large = server.guest(), b" " * 3 * MB
    with server.browser() as browser:
        form = browser.post("/games/", data={"ruleset": "classic"}, files={"file": large})
    assert (form.status_code, FORM_LIMIT in form.text) == (413, True)
    rest = guest.post("games/", b'{"ruleset": "classic"}' + large)
    assert (rest.status_code, rest.json()["detail"]) == (413, "A body may have 64 KB at most.")
    assert guest.get("lobby/").json()["own_games"] == []


@in_default_mode_only
def test_each_request_of_a_connection_may_have_64_kb_of_headers(server):
    with server.browser() as browser:
        *fitting, past = (
            browser.post("/api/v1/site/", headers={"X-Note": "x" * size}, content=b"x" * body)
            for size, body in ((65_000, 100_000), (65_000, 0), (65_536, 0))
        )
    assert [each.status_code for each in fitting] == [401, 401]
    assert past.text == "An address and its headers may have 64 KB at most."
