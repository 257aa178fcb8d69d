"""Clients of the public REST and WebSocket interface."""

import json
import uuid
from functools import partial

import httpx
from websockets.sync.client import connect

from tests.support.cards import CLASSIC, first_set

PASSWORD = "three squiggles"


def text_of(response, status=200):
    """For finding that something is missing, as it also is from an error or an empty page."""
    assert response.status_code == status, response
    assert response.text
    return response.text


class FormClient(httpx.Client):
    def submit(self, path, /, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/accounts/login/")
        return self.post(path, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def caller(self):
        """The same person, at the API and its sockets."""
        caller = Caller(httpx.Client(base_url=self.base_url, trust_env=False, timeout=30))
        caller.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Origin": str(self.base_url).rstrip("/"),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        me = caller.get("me/").json()
        caller.id, caller.name = me["id"], me["name"]
        return caller


def command(kind, **fields):
    return {"id": uuid.uuid4().hex, "type": kind, **fields}


class Caller:
    def __init__(self, http, token=None, user_id=None, name=None):
        self.http = http
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.id = user_id
        self.name = name

    def request(self, method, path, body=None):
        """A `body` of bytes goes as it is."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = self.headers | {"Content-Type": "application/json"}
        return self.http.request(method, f"/api/v1/{path}", content=content, headers=headers)

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None):
        return self.request("POST", path, body)

    def open(self, ruleset="classic", **fields):
        response = self.post("games/", {"ruleset": ruleset, **fields})
        assert response.status_code == 201, response.content
        return response.json()["id"]

    def deal(self, *others, ruleset="classic", deck=CLASSIC, **fields):
        """Opens a game, seats the others and starts it."""
        game = self.open(ruleset, deck=deck, **fields)
        for other in others:
            assert other.send(game, "join")["outcome"] == "ok"
        assert self.send(game, "start")["outcome"] == "ok"
        return game

    def challenge(self, other, ruleset="classic", **fields):
        response = self.post("challenges/", {"to": other.name, "ruleset": ruleset, **fields})
        assert response.status_code == 201, response.content
        return response.json()["id"]

    def view(self, game):
        response = self.get(f"games/{game}/")
        assert response.status_code == 200, response.content
        return response.json()

    def record(self, game):
        response = self.get(f"games/{game}/record/")
        assert response.status_code == 200, response.content
        return response.json()

    def send(self, game, kind, **fields):
        response = self.post(f"games/{game}/commands/", command(kind, **fields))
        assert response.status_code == 200, response.content
        return response.json()

    def claim(self, game, cards, **fields):
        return self.send(game, "claim", cards=cards, **fields)

    def scores(self, game):
        return [player["score"] for player in self.view(game)["players"]]

    def play_out(self, game):
        while (view := self.view(game))["status"] == "playing":
            assert self.claim(game, first_set(view["table"]))["outcome"] == "ok"

    def take_sets(self, game, count=1):
        for _ in range(count):
            assert self.claim(game, first_set(self.view(game)["table"]))["outcome"] == "ok"

    def all(self, path):
        """Every page of a list."""
        rows = []
        while path:
            response = self.get(path)
            assert response.status_code == 200, response.content
            rows += response.json()["results"]
            path = (response.json()["next"] or "").partition("/api/v1/")[2]
        return rows

    def socket(self, game, **headers):
        url = self.http.base_url.copy_with(scheme="ws", path=f"/ws/games/{game}/")
        return Socket(str(url), self.headers | headers)

    def socket_at(self, path, first=None):
        """Any of the site's sockets. `first` is the type of the message that it opens with."""
        return Socket(f"ws://{self.http.base_url.netloc.decode()}{path}", self.headers, first)


class Socket:
    def __init__(self, url, headers, first="update"):
        self._first = first
        self._connect = partial(
            connect, url, additional_headers=headers, proxy=None, max_queue=None
        )
        self.received = []
        self._unread = []

    def __enter__(self):
        self.connection = self._connect().__enter__()
        if self._first:
            self.first_view = self.next(self._first).get("game")
        return self

    def __exit__(self, *error):
        self.connection.close()

    def write(self, frame):
        self.connection.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    def next(self, *kinds):
        """The oldest unread message of one of these types."""
        while not (found := [each for each in self._unread if each["type"] in kinds]):
            message = json.loads(self.connection.recv(timeout=20))
            self.received.append(message)
            self._unread.append(message)
        self._unread.remove(found[0])
        return found[0]

    def send(self, kind, **fields):
        self.write(command(kind, **fields))
        return self.next("result")

    def update_where(self, condition):
        while not condition((update := self.next("update"))["game"]):
            pass
        return update

    def update_at(self, seq):
        return self.update_where(lambda view: view["seq"] >= seq)
