"""Challenges and the queue on real servers, where requests meet."""

import json
from collections import Counter
from functools import partial

from websockets.sync.client import connect

from tests.support.services import at_once, wait_until


def games_of(player):
    return [game["id"] for game in player.get("lobby/").json()["own_games"]]


def accepting(player, challenge):
    return partial(player.post, f"challenges/{challenge}/accept/")


def test_nobody_is_seated_twice_by_challenges_and_queues_together(server):
    players = server.players(*(f"crowd{number}" for number in range(12)))
    calls = []
    for number, player in enumerate(players):
        neighbours = players[number - 1], players[(number + 1) % 12]
        calls += [accepting(other, player.challenge(other)) for other in neighbours]
        calls += [partial(player.post, f"queue/{slug}/") for slug in ("classic", "quads")]
    assert {answer.status_code for answer in at_once(*calls)} == {200, 409}
    seats = [games_of(player) for player in players]
    for player in players:
        for slug in ("classic", "quads"):
            player.request("DELETE", f"queue/{slug}/")
    assert [len(games) for games in seats] == [1] * 12
    assert list(Counter(games[0] for games in seats).values()) == [2] * 6


def test_a_challenge_has_one_ending_however_many_arrive_together(server):
    for _ in range(5):
        ada, bob = server.guests(2)
        path = f"challenges/{(challenge := ada.challenge(bob))}/"
        withdrawal, decline, *accepts = at_once(
            partial(ada.request, "DELETE", path),
            partial(bob.post, f"{path}decline/"),
            *[accepting(bob, challenge)] * 4,
        )
        ended = ada.get(path).json()
        assert {each.json().get("game") for each in accepts} == {ended["game"]}
        assert games_of(ada) == games_of(bob) == [ended["game"]] * (ended["status"] == "accepted")
        assert (withdrawal.status_code == 409) == (ended["status"] == "accepted")
        assert (decline.status_code == 200) == (ended["status"] == "declined")


def next_notice(socket, kind):
    while (message := json.loads(socket.recv(timeout=20))).get("kind") != kind:
        pass
    return message


def test_a_killed_server_keeps_its_challenges_and_its_queue_runs_by_itself(new_server):
    with new_server(celery=True) as server:
        ada, bob, cy = server.players("ada", "bob", "cy")
        challenge = ada.challenge(bob)
        server.kill()
        server.start()
        address = f"{server.url.replace('http', 'ws')}/ws/me/"
        with connect(address, additional_headers=bob.headers, proxy=None) as socket:
            assert next_notice(socket, "challenge")["challenge"] == challenge
            game = accepting(bob, challenge)().json()["game"]
            assert next_notice(socket, "game")["game"] == game
            wait_until(lambda: bob.view(game)["status"] == "playing")
            # Bob is passed over while he plays, so only the task can pair him afterwards.
            assert [each.post("queue/classic/").json()["game"] for each in (bob, cy)] == [None] * 2
            bob.send(game, "resign")
            assert [next_notice(socket, "game")["game"]] == games_of(cy)
