"""Makes the lists of `lists.py` and counts their queries, in a process with the site's settings."""

from django.db import connection, transaction
from django.test import Client

from accounts.models import Scope, Token
from tests.support import lists


def lay(sizes):
    """By list: its own reader's cookies and token, and the addresses that show it."""
    laid = {}
    for name, rows in sizes.items():
        with transaction.atomic():
            [reader] = lists.new_users(1)
            addresses = getattr(lists, name)(reader, rows)
        (browser := Client(SERVER_NAME="127.0.0.1")).force_login(reader)
        laid[name] = {
            "cookies": {key: cookie.value for key, cookie in browser.cookies.items()},
            "token": Token.issue(reader, "benchmark", list(Scope)),
            "addresses": {
                way: [*shown, lists.cost_of(shown, browser).queries]
                for way, shown in addresses.items()
            },
        }
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    return laid
