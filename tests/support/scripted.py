"""Players who carry on through faults as the page does: they reconnect, and resend what is
unanswered under the same id. They never ping, so a lost update is the server's to make up for."""

import json
import time
from contextlib import contextmanager
from threading import Event, Thread

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

from tests.support.cards import first_set
from tests.support.clients import command


class ScriptedPlayer(Thread):
    def __init__(self, caller, game, seconds_a_claim=0.4):
        super().__init__(daemon=True)
        self.caller, self.game, self.pace = caller, game, seconds_a_claim
        self.view = {"seq": -1, "status": "waiting"}
        # The cards of each claim that was answered "ok", and whatever it heard of trouble.
        self.won, self.told, self.outcomes = [], set(), set()
        self.may_finish, self.is_done = Event(), Event()
        self._unanswered = None

    def run(self):
        url = self.caller.http.base_url.copy_with(scheme="ws", path=f"/ws/games/{self.game}/")
        while not self.is_done.is_set():
            try:
                with connect(str(url), additional_headers=self.caller.headers, proxy=None) as link:
                    self._play(link)
            except ConnectionClosed as closed:
                self.told.add(closed.rcvd.code if closed.rcvd else "cut off")
            except (OSError, InvalidHandshake):
                time.sleep(0.2)

    def _play(self, link):
        send_at = 0
        while not self.is_done.is_set():
            if time.monotonic() >= send_at and (claim := self._unanswered or self._next_claim()):
                self._unanswered, send_at = claim, float("inf")
                link.send(json.dumps(claim))
            try:
                message = json.loads(link.recv(timeout=0.1))
            except TimeoutError:
                continue
            if message["type"] == "update":
                self.view = max(self.view, message["game"], key=lambda view: view["seq"])
                continue
            send_at = time.monotonic() + self.pace
            if message["type"] == "error":
                self.told.add(message["code"])
                continue
            self.outcomes.add(message.get("code") if message["outcome"] == "refused" else None)
            if message["outcome"] == "ok":
                self.won.append(self._unanswered["cards"])
            self._unanswered = None

    def _next_claim(self):
        if self.view["status"] == "playing" and (
            self.view["deck_left"] > 6 or self.may_finish.is_set()
        ):
            return command("claim", cards=first_set(self.view["table"]))
        return None


@contextmanager
def playing(players):
    for player in players:
        player.start()
    try:
        yield players
    finally:
        for player in players:
            player.is_done.set()
        for player in players:
            player.join(30)
