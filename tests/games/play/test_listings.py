import pytest


def finish(player, **fields):
    game = player.deal(**fields)
    player.send(game, "resign")
    return game


def listed(caller, query=""):
    return [game["id"] for game in caller.get(f"games/?{query}").json()["results"]]


def test_published_games_are_listed_newest_first_and_private_ones_for_their_players(api, clock):
    ada, bob = api("ada"), api("bob")
    first = finish(ada)
    clock.shift(24 * 3600)
    private = finish(ada, private=True)
    clock.shift(1)
    sprint = finish(bob, ruleset="sprint")
    ada.deal()
    assert listed(api()) == listed(bob) == [sprint, first]
    assert listed(ada) == [sprint, private, first]
    assert listed(ada, "player=ADA") == [private, first]
    assert listed(ada, "ruleset=sprint&rated=false") == [sprint]
    assert listed(ada, "rated=true") == []
    assert listed(ada, "since=2031-03-05T12:00:00Z") == [sprint, private]
    assert listed(ada, "until=2031-03-05T12:00:00Z") == listed(ada, "until=2031-03-05") == [first]


@pytest.mark.long
def test_pages_follow_one_another(api):
    ada = api("ada")
    games = {finish(ada) for _ in range(52)}
    page = ada.get("games/").json()
    rest = ada.get(page["next"].partition("/api/v1/")[2]).json()
    assert sorted(game["id"] for game in page["results"] + rest["results"]) == sorted(games)
    assert rest["next"] is None


@pytest.mark.parametrize(
    "query",
    [
        "colour=red",
        "since=yesterday",
        "rated=perhaps",
        "player=%00",
        "cursor=cD1hYmM=",
        "cursor=x",
        "until=9999-12-31T23:59:59-14:00",
    ],
)
def test_a_bad_filter_is_named(api, query):
    response = api().get(f"games/?{query}")
    assert (response.status_code, list(response.json()["fields"])) == (400, [query.split("=")[0]])
