"""Chat on sockets: across workers, and when a nudge or the server is lost."""

import json
import uuid
from contextlib import ExitStack

from tests.support.clients import Socket
from tests.support.events import Desk


class ChatSocket(Socket):
    def __init__(self, caller, place, query=b"chat=1"):
        url = caller.http.base_url.copy_with(scheme="ws", path=f"/ws/{place}", query=query)
        super().__init__(str(url), caller.headers)

    def __enter__(self):
        self.connection = self._connect().__enter__()
        self.first = json.loads(self.connection.recv(timeout=20))
        return self

    def text(self):
        return self.next("chat")["message"]["text"]

    def chat_so_far(self):
        self.write({"type": "ping"})
        self.next("pong")
        return [each for each in self.received if each["type"].startswith("chat")]


def players(server, count):
    return server.players(*(f"chat-{uuid.uuid4().hex[:8]}" for _ in range(count)))


def test_a_game_is_talked_through_on_every_worker(server):
    ada, bob, wes = players(server, 3)
    game = ada.deal(bob)
    place = f"games/{game}/"
    earlier = ada.post(f"{place}chat/", {"preset": "hello"}).json()
    with ExitStack() as stack:
        seated = [stack.enter_context(ChatSocket(bob, place)) for _ in range(6)]
        watching = stack.enter_context(ChatSocket(server.nobody(), place))
        plain = stack.enter_context(ChatSocket(bob, place, None))
        assert watching.first["type"] == "update"
        assert watching.next("chat_history")["messages"] == [earlier]

        wes.post(f"{place}chat/", {"text": "Top row"})
        said = bob.post(f"{place}chat/", {"text": "Hm"}).json()
        assert [watching.text(), watching.text()] == ["Top row", "Hm"]
        assert [each.next("chat")["message"] for each in seated] == [said] * 6

        ada.request("DELETE", f"{place}chat/{said['id']}/")
        assert {each.next("chat_removed")["id"] for each in seated} == {said["id"]}
        assert "Top row" not in str([each.chat_so_far() for each in seated])

        ada.play_out(game)
        assert {each.text() for each in seated} == {"Top row"}
        assert plain.chat_so_far() == []

        room = f"games/{ada.post(f'{place}again/').json()['id']}/"
        ada.post(f"{room}chat/", {"text": "Coming?"})
        assert {each.text() for each in seated} == {"Coming?"}
        with ChatSocket(ada, room) as ahead:
            assert ahead.next("chat_history")["messages"][0] == earlier
            bob.post(f"{place}chat/", {"text": "Soon"})
            assert ahead.text() == "Soon"


def test_a_sealed_table_keeps_its_chat_and_an_events_is_for_all(server):
    organiser, ada, bob = players(server, 3)
    desk = Desk(organiser, venue="online")
    desk.seat(ada, bob)
    table = f"games/{desk.ok(desk.post('rounds/'), 201)['tables'][0]['game']}/"
    with (
        ChatSocket(server.guest(), table) as outsider,
        ChatSocket(bob, table) as insider,
        ChatSocket(server.nobody(), desk.path) as hall,
    ):
        ada.post(f"{table}chat/", {"text": "Three red ovals"})
        desk.post("chat/", {"text": "Ten minutes"})
        assert (insider.text(), hall.text()) == ("Three red ovals", "Ten minutes")
        assert outsider.chat_so_far() == []


def test_a_message_is_made_up_for_without_its_nudge_and_outlives_a_killed_server(new_server):
    with new_server() as server:
        [ada] = players(server, 1)
        place = f"games/{(game := ada.open())}/"
        with ChatSocket(ada, place) as socket:
            stored = f"Message.objects.create(place='game.{game}', author_id={ada.id}, text='Lost')"
            server.run("shell", "-c", f"from accounts.chat.models import Message; {stored}")
            assert socket.text() == "Lost"
        assert ada.post(f"{place}chat/", {"text": "Answered"}).status_code == 201
        server.kill()
        server.start()
        with ChatSocket(ada, place) as socket:
            history = socket.next("chat_history")["messages"]
        assert [each["text"] for each in history] == ["Lost", "Answered"]
