import pytest

from tests.support.cards import KNOWN
from tests.support.clients import Caller
from tests.support.inprocess import DjangoHttp
from tests.support.table import BUILT_IN

SMALL = {"name": "Classic", "rules": {"table": 9, "pack": {"Colour": ["green"]}}}


def listed(caller):
    return {each["slug"] for each in caller.get("rulesets/").json()["results"]}


def test_a_ruleset_has_its_keys_and_counts(api):
    quads = api().get("rulesets/quads/").json()
    assert (quads["cards"], quads["sets"], quads["rules"]["match"]) == (64, 10_416, "paired")
    assert listed(api()) == set(BUILT_IN)


def test_a_ruleset_names_its_group_and_a_players_own_has_none(api):
    assert api().get("rulesets/beginner/").json()["group"] == "first"
    assert api("ada").post("rulesets/", SMALL).json()["group"] is None


def test_sets_is_null_where_counting_would_be_slow(api):
    rules = {"match": "ghost", "pack_size": 80}
    assert api("ada").post("rulesets/", {"name": "x", "rules": rules}).json()["sets"] is None


def test_a_new_ruleset_is_playable_by_anybody_with_its_slug_and_listed_once_public(api):
    ada, bob = api("ada"), api("bob")
    response = ada.post("rulesets/", SMALL)
    slug = response.json()["slug"]
    assert (response.status_code, response.json()["sets"]) == (201, 117)
    assert slug.startswith("classic-")
    assert {card[0] for card in bob.view(bob.deal(ruleset=slug, deck=None))["table"]} == {"1"}
    assert (slug in listed(ada), slug in listed(bob)) == (True, False)
    ada.request("PATCH", f"rulesets/{slug}/", {"public": True})
    assert slug in listed(api())


def test_editing_or_deleting_it_changes_no_game(api):
    ada = api("ada")
    slug = ada.post("rulesets/", SMALL).json()["slug"]
    past, running = (ada.deal(ruleset=slug, deck=None) for _ in range(2))
    ada.play_out(past)
    before = ada.record(past), ada.view(running)
    assert (
        ada.request("PATCH", f"rulesets/{slug}/", {"name": "Other", "rules": {}}).json()["cards"]
        == 81
    )
    assert ada.request("DELETE", f"rulesets/{slug}/").status_code == 204
    assert (ada.record(past), ada.view(running)) == before
    ada.play_out(running)
    assert ada.post(f"games/{running}/again/").json()["rules"]["table"] == 9


def test_only_registered_players_add_and_only_owners_change(api):
    guest = Caller(DjangoHttp(), api().post("guests/").json()["token"])
    assert [each.post("rulesets/", SMALL).status_code for each in (api(), guest)] == [401, 403]
    for slug in ("classic", api("ada").post("rulesets/", SMALL).json()["slug"]):
        for method in ("PATCH", "DELETE"):
            assert api("bob").request(method, f"rulesets/{slug}/", {}).status_code == 403


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"rules": {}}, "name"),
        ({"name": "a\nb", "rules": {}}, "name"),
        ({"name": "x"}, "rules"),
        ({"name": "x", "rules": {"set_size": 2}}, "set_size"),
        ({"name": "x", "rules": {"tabel": 9}}, "tabel"),
    ],
)
def test_a_bad_ruleset_is_refused_by_field(api, body, field):
    response = api("ada").post("rulesets/", body)
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])


@pytest.mark.parametrize("example", KNOWN["examples"])
def test_anybody_can_check_cards(api, example):
    answer = api().post(f"rulesets/{example['ruleset']}/check/", {"cards": example["cards"]}).json()
    assert answer["valid"] is example["valid"]


def test_a_check_says_how_each_property_runs(api):
    answer = api().post("rulesets/quads/check/", {"cards": ["0300", "3300", "2302", "1202"]}).json()
    expected = {"color": "diverse", "shape": "broken", "shading": "uniform", "number": "paired"}
    assert answer["properties"] == expected


@pytest.mark.parametrize("cards", [["0000"], ["0000"] * 3, ["0000", "0001", "0003"], "0000", None])
def test_a_check_of_impossible_cards_is_a_400(api, cards):
    assert list(api().post("rulesets/classic/check/", {"cards": cards}).json()["fields"]) == [
        "cards"
    ]
