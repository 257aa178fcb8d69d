"""What must hold when commands meet, repeat, or meet a crash. On both databases."""

from contextlib import ExitStack
from functools import partial

from games.rules.record import replay
from tests.support.cards import A_SET, ANOTHER_SET, NOT_A_SET, first_set
from tests.support.services import at_once, wait_until

ROUNDS = 6


def test_of_simultaneous_claims_on_one_card_exactly_one_scores(server):
    host, *others = players = server.guests(8)
    game = host.deal(*others)
    with ExitStack() as stack:
        sockets = [stack.enter_context(player.socket(game)) for player in players[:4]]
        for taken in range(1, ROUNDS + 1):
            cards = first_set(host.view(game)["table"])
            results = at_once(
                *(partial(socket.send, "claim", cards=cards) for socket in sockets),
                *(partial(player.claim, game, cards) for player in players[4:]),
            )
            assert sorted(result["outcome"] for result in results) == ["late"] * 7 + ["ok"]
            scores = host.scores(game)
            assert (sum(scores), min(scores)) == (taken, 0)


def test_two_last_sets_taken_at_once_end_the_game_once(server):
    ada, bob = server.guests(2)
    for _ in range(ROUNDS):
        game = ada.deal(bob, deck=None, rules={"pack_size": 6, "table": 6})
        with server.nobody().socket(game) as fan:
            results = at_once(
                partial(ada.claim, game, A_SET), partial(bob.claim, game, ANOTHER_SET)
            )
            fan.update_where(lambda view: view["status"] == "finished")
        assert [result["outcome"] for result in results] == ["ok", "ok"]
        events = [event["type"] for update in fan.received for event in update["events"]]
        assert events.count("ended") == 1
        record = ada.record(game)
        assert [(player["score"], player["rank"]) for player in record["players"]] == [(1, 1)] * 2
        assert [move["number"] for move in record["moves"]] == [1, 2]


def test_of_two_winning_sets_at_once_the_second_is_late(server):
    ada, bob = server.guests(2)
    for _ in range(ROUNDS):
        game = ada.deal(bob, rules={"target": 1})
        results = at_once(partial(ada.claim, game, A_SET), partial(bob.claim, game, ANOTHER_SET))
        assert sorted(result["outcome"] for result in results) == ["late", "ok"]
        assert sorted(ada.scores(game)) == [0, 1]


def test_a_resent_command_counts_once(server):
    ada, bob = server.guests(2)
    game = ada.open(deck=NOT_A_SET)
    assert bob.send(game, "join", id="in") == bob.send(game, "join", id="in")
    ada.send(game, "start")
    with bob.socket(game) as socket:
        results = at_once(
            partial(socket.send, "claim", cards=NOT_A_SET, id="same"),
            *[partial(bob.claim, game, NOT_A_SET, id="same")] * 5,
        )
    assert results == [results[0]] * 6
    assert (results[0]["outcome"], ada.scores(game)) == ("wrong", [0, -1])
    # Another player's ids are their own.
    ada.claim(game, NOT_A_SET, id="same")
    assert ada.scores(game) == [-1, -1]


def test_a_rush_for_the_last_seats_fills_them_exactly(server):
    host, *others = server.guests(9)
    game = host.open(rules={"max_players": 4})
    results = at_once(*(partial(other.send, game, "join") for other in others))
    seated = {other.id for other, r in zip(others, results, strict=True) if r["outcome"] == "ok"}
    assert len(seated) == 3
    assert {player["user_id"] for player in host.view(game)["players"]} == {host.id, *seated}


def test_everybody_pressing_play_again_opens_one_room(server):
    host, *others = players = server.guests(5)
    game = host.deal(*others, rules={"target": 1})
    host.claim(game, A_SET)
    answers = at_once(*(partial(player.post, f"games/{game}/again/") for player in players))
    [following] = {answer.json()["id"] for answer in answers}
    assert len(host.view(following)["players"]) == 5


def test_an_answered_claim_a_deadline_and_a_pause_survive_kill_9(new_server):
    with new_server() as server:
        ada, bob = server.guests(2)
        game, timed = ada.deal(bob), ada.deal(bob, ruleset="tabletop", rules={"call_seconds": 2})
        paused = ada.deal(bob, ruleset="tabletop")
        with bob.socket(paused) as socket:
            assert [socket.send(kind)["outcome"] for kind in ("call", "pause")] == ["ok", "ok"]
            standing = socket.update_where(lambda view: view["paused"])["game"]
        with ada.socket(game) as socket:
            bob.send(timed, "call")
            answered = socket.send("claim", cards=A_SET, id="last")
            server.kill()
        server.start()
        assert ada.scores(game) == [1, 0]
        assert ada.claim(game, A_SET, id="last") == answered
        wait_until(lambda: ada.scores(timed) == [0, -1])
        assert (ada.view(paused), set(standing["table"])) == (standing, {"?"})
        ada.send(paused, "resume")
        assert bob.claim(paused, A_SET)["outcome"] == "ok"
        bob.play_out(game)
        *_, last = replay(ada.record(game))
        assert [player.score for player in last.state.players] == ada.scores(game) == [1, 26]
