"""A new player for each try, with whatever the case asks for: a club, a class, an event, a game."""

import json
import uuid
from contextlib import ExitStack
from functools import cached_property, partial

import httpx
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from tests.benchmarks.filling import new_users
from tests.support.clients import PASSWORD, Caller, command

_CSRF = "c" * 32
_HASHED = make_password(PASSWORD)
_PIECE = 2**18
EVENT = {"name": "Open", "format": "swiss", "ruleset": "classic", "venue": "table"}
SEASON = {"name": "Spring", "points": [10, 7, 5]}


def new_name():
    return uuid.uuid4().hex[:12]


class Scene:
    """In an address, `{club}` and the like stand for its attributes, which are made when needed.

    An address that does not begin with a slash is the API's. `get`, `post` and the like prepare a
    request, and return the function that sends it.
    """

    def __init__(self, bench, transport=None):
        self.bench, self._open = bench, ExitStack()
        self.me = User.objects.create(username=new_name(), password=_HASHED)
        (browser := Client()).force_login(self.me)
        self.session_key = browser.cookies["sessionid"].value
        self.headers = {"X-CSRFToken": _CSRF, "Origin": bench.url}
        self.http = httpx.Client(
            base_url=bench.url,
            headers=self.headers,
            cookies={"sessionid": self.session_key, "csrftoken": _CSRF},
            transport=transport or bench.transport,
            follow_redirects=True,
            timeout=120,
        )

    def __getitem__(self, name):
        return getattr(self, name)

    def close(self):
        self._open.close()

    def request(self, method, address, headers=None, **content):
        path = (address if address.startswith("/") else f"/api/v1/{address}").format_map(self)
        request = self.http.build_request(method, path, headers=headers, **content)
        # httpx is slow to send a large body in one piece.
        if len(whole := request.read()) > _PIECE:
            pieces = [whole[at : at + _PIECE] for at in range(0, len(whole), _PIECE)]
            request = self.http.build_request(method, path, headers=request.headers, content=pieces)
        return partial(self.http.send, request)

    def get(self, address):
        return self.request("GET", address)

    def post(self, address, body=None, method="POST"):
        """A `body` of bytes goes as it is."""
        content = body if isinstance(body, bytes) else json.dumps(body or {})
        return self.request(method, address, {"Content-Type": "application/json"}, content=content)

    def form(self, address, files=None, **fields):
        return self.request("POST", address, data=fields, files=files)

    def command(self, kind, **fields):
        return self.post("games/{game}/commands/", command(kind) | fields)

    def made(self, address, body=None):
        answer = self.post(address, body)()
        assert answer.is_success, answer.text
        return answer.json()["id"]

    def as_staff(self):
        User.objects.filter(pk=self.me.pk).update(is_staff=True)
        self.me.user_permissions.set(Permission.objects.all())
        return self

    def new_socket(self):
        caller = Caller(self.http)
        caller.headers = self.headers | {"Cookie": f"sessionid={self.session_key}"}
        return caller.socket(self.game)

    @cached_property
    def socket(self):
        return self._open.enter_context(self.new_socket())

    @cached_property
    def other(self):
        return new_users(1)[0]

    @cached_property
    def game(self):
        return self.made("games/", {"ruleset": "classic"})

    @cached_property
    def club(self):
        return self.made("clubs/", {"name": "Sharps", "kind": "club", "needs_code": False})

    @cached_property
    def classroom(self):
        return self.made("clubs/", {"name": "Maple", "kind": "class"})

    @cached_property
    def event(self):
        return self.made("tournaments/", EVENT)

    @cached_property
    def season(self):
        return self.made("clubs/{club}/seasons/", SEASON)
