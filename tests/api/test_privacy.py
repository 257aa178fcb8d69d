from tests.support.events import Desk
from tests.support.inprocess import contest


def test_rating_history_names_a_private_game_only_to_its_players(api, clock):
    ada, bob = api("ada"), api("bob")
    public, private = (contest(clock, [ada, bob], [3, 2], private=each) for each in (False, True))

    def games(viewer):
        return [row["game"] for row in viewer.all("users/ada/ratings/classic/")]

    assert games(api()) == games(api("eve")) == [None, public]
    assert games(ada) == games(bob) == [private, public]


def test_an_empty_form_changes_nothing(api, client):
    ada = api("ada")
    game = ada.open(private=True)
    form = "application/x-www-form-urlencoded"
    path = f"/api/v1/games/{game}/"
    answer = client.generic("PATCH", path, CONTENT_TYPE=form, headers=ada.headers)
    assert (answer.status_code, ada.view(game)["private"]) == (200, True)


def test_a_token_that_only_organises_sees_what_an_organiser_does(api):
    desk = Desk(api("ada", ["organise"]), "A", private=True, venue="online")
    assert [event["id"] for event in desk.caller.all("tournaments/")] == [desk.id]
    assert desk.all("entries/")[0]["link"]


def test_lists_without_filters_refuse_one(api):
    for path in ("lobby/", "daily/"):
        assert list(api().get(f"{path}?ruleset=quads").json()["fields"]) == ["ruleset"]
