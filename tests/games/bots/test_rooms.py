from games.rules.verify import verify
from tests.support.services import wait_until


def names(view):
    return [player["name"] for player in view["players"]]


def test_the_host_adds_bots_which_are_marked_and_make_the_game_unrated(api):
    ada, bob = api("ada"), api("bob")
    bob.send(game := ada.open(rated=True), "join")
    assert bob.send(game, "add_bot", level=1)["code"] == "not_host"
    assert [ada.send(game, "add_bot", level=n)["outcome"] for n in (0, 5, "1", 4, 4)] == [
        "refused"
    ] * 3 + ["ok"] * 2
    view = ada.view(game)
    assert names(view)[2:] == ["Expert bot", "Expert bot 2"]
    assert view["players"][2].items() >= {"kind": "bot", "user_id": None, "level": 4}.items()
    assert (view["rated"], "bot" in view["unrated_reason"]) == (False, True)
    assert ada.send(ada.open("solitaire"), "add_bot", level=1)["code"] == "game_full"


def test_a_bot_is_never_host_and_keeps_no_room_open(api):
    ada, bob = api("ada"), api("bob")
    ada.send(game := ada.open(), "add_bot", level=1)
    bob.send(game, "join")
    ada.send(game, "leave")
    assert (names(bob.view(game)), bob.view(game)["host"]) == (["Beginner bot", "bob"], 1)
    bob.send(game, "leave")
    assert bob.view(game)["status"] == "abandoned"


def test_an_outage_gives_a_bot_one_move_and_playing_again_brings_it_along(api, clock):
    ada = api("ada")
    ada.send(game := ada.open(), "add_bot", level=4)
    ada.send(game, "start")
    clock.shift(600)
    ada.send(game, "resign")
    assert ada.scores(game) == [0, 1]
    verify(ada.record(game))
    again = ada.post(f"games/{game}/again/").json()
    assert (names(again), bool(again["starts_at"])) == (["ada", "Expert bot"], True)


def test_round_one_device_a_bot_takes_its_own_turns(api, clock):
    ada = api("ada")
    game = ada.open("consetration", local_players=["Mum", "Kit"])
    ada.send(game, "add_bot", level=2)
    ada.send(game, "start")
    assert [ada.send(game, "end_turn").get("code") for _ in range(3)] == [None, None, "bad_seat"]
    clock.shift(2)
    ada.send(game, "back")
    assert len(ada.view(game)["up"]) == 1


def test_a_bot_carries_on_after_a_restart(new_server):
    with new_server() as server:
        ada = server.guest()
        ada.send(game := ada.open("beginner"), "add_bot", level=4)
        ada.send(game, "start")
        wait_until(lambda: ada.scores(game)[1], 60)
        server.kill()
        server.start()
        before = ada.scores(game)[1]
        wait_until(lambda: ada.scores(game)[1] > before, 60)
