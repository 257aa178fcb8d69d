from collections import Counter
from functools import partial

from tests.support.clients import PASSWORD
from tests.support.services import at_once, wait_until


def test_games_of_one_player_that_end_together_each_count_once(server):
    busy, *others = server.players(*(f"together{number}" for number in range(9)))
    games = [busy.deal(other, deck=None, rated=True) for other in others]
    for game in games:
        wait_until(lambda game=game: busy.view(game)["status"] == "playing")
        busy.take_sets(game)
    at_once(
        *(partial(other.send, game, "resign") for other, game in zip(others, games, strict=True))
    )
    history = busy.all(f"users/{busy.name}/ratings/classic/")[::-1]
    assert [change["games"] for change in history] == list(range(1, 9))
    assert 1500 + sum(change["change"] for change in history) == history[-1]["rating"]
    live = busy.all("rankings/classic/")
    assert "Rebuilt" in server.run("rebuild_ratings")
    assert sorted(map(str, busy.all("rankings/classic/"))) == sorted(map(str, live))
    assert busy.get(f"users/{busy.name}/").json()["rivals"][0]["ahead"] == 1


def test_games_that_are_dealt_together_keep_to_the_daily_limit(server):
    one, other = server.players("eager1", "eager2")
    games = [one.open(rated=True) for _ in range(13)]
    for game in games:
        other.send(game, "join")
    at_once(*(partial(one.send, game, "start") for game in games))
    wait_until(lambda: all(one.view(game)["status"] == "playing" for game in games))
    assert sum(one.view(game)["rated"] for game in games) == 10


def test_a_class_that_presses_play_rated_together_sits_six_to_a_room(server):
    def sign_up(client, name):
        return client.submit(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD
        )

    pupils = [server.browser() for _ in range(14)]
    twins = at_once(*(partial(sign_up, each, "Emma") for each in pupils[:3]))
    assert sorted("is taken" in page.text for page in twins) == [False, True, True]
    for number, pupil in enumerate(pupils):
        sign_up(pupil, f"pupil{number}")
    pages = at_once(*(partial(pupil.submit, "/rankings/ultra/play/") for pupil in pupils))
    assert sorted(Counter(page.url for page in pages).values()) == [2, 6, 6]
