import re

import pytest

from accounts.models import User
from games.catalogue.gentle import gentle_rules
from games.models import Ruleset
from games.play import store
from games.rules.costs import Cost, wrong_claim_cost
from games.rules.validation import validate_rules
from tests.support.cards import first_non_set
from tests.support.inprocess import browser
from tests.support.table import rules_of

pytestmark = pytest.mark.django_db


def press(client, path, name):
    """Submit a page's button as a browser would, and return the game that it opens."""
    for form in re.findall(r"<form.*?</form>", client.get(path).text, re.DOTALL):
        for tag, text in re.findall(r"(<button[^>]*>)(.*?)</button>", form):
            if name == text or f'aria-label="{name}"' in tag:
                action = re.search(r'action="(.*?)"', tag + form)[1]
                fields = dict(re.findall(r'<input[^>]*name="(\w+)" value="(.*?)"', form))
                fields["company"] = re.search(r'value="(\w+)"', tag)[1]
                return store.load(client.post(action, fields).url.split("/")[2])
    raise AssertionError(f"{path} has no button {name}")


def is_kind(game):
    rules = game.setup.rules
    costs = {wrong_claim_cost(rules, alone=alone) for alone in (True, False)}
    return rules.hints and costs == {Cost()}


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/", "Play alone"),
        ("/", "Play a bot"),
        ("/", "Warm up with a bot"),
        ("/", "Beginner alone"),
        ("/learn/", "Play alone"),
        ("/rulesets/puzzle-basic/", "Play with friends"),
        ("/rulesets/beginner/", "Play alone"),
        ("/rulesets/beginner/", "Play a bot"),
        ("/rulesets/classic/", "Play a gentle game, with hints"),
    ],
)
def test_what_is_offered_to_a_beginner_is_gentle(client, path, button):
    assert is_kind(press(client, path, button))


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/", "Play the standard game"),
        ("/", "Play with friends"),
        ("/", "Sprint alone"),
        ("/rulesets/ultra-chain/", "Play a bot"),
        ("/rulesets/beginner/", "Play the standard game"),
        ("/rulesets/classic/", "Play alone"),
        ("/rulesets/consetration/", "Play a bot"),
    ],
)
def test_the_standard_game_is_one_press_away(client, path, button):
    setup = press(client, path, button).setup
    assert (setup.house_rules, setup.rules) == (False, rules_of(setup.ruleset))


@pytest.mark.parametrize("gently", [True, False])
def test_the_home_page_offers_the_usual_game_as_it_was_last_played(api, client, gently):
    ada = api("ada")
    game = ada.open(rules={"hints": True, "free_mistakes": True} if gently else None)
    for command in ("start", "resign"):
        ada.send(game, command)
    client.force_login(User.objects.get(username="ada"))
    assert is_kind(press(client, "/", "Play alone")) is gently
    assert is_kind(press(client, "/", "Play a bot")) is gently


def test_the_api_opens_beginner_as_its_file_has_it(api):
    view = api("ada").post("games/", {"ruleset": "beginner"}).json()
    assert (view["house_rules"], view["rules"]["hints"]) == (False, False)
    assert "free_mistakes" not in view["rules"]


@pytest.mark.long
def test_the_gentle_rules_suit_every_ruleset_that_is_offered_with_them():
    offered = [each for each in Ruleset.objects.all() if gentle_rules(each)]
    assert len(offered) > 20
    for ruleset in offered:
        assert validate_rules(gentle_rules(ruleset), ruleset.keys).free_mistakes


@pytest.mark.parametrize("gently", [True, False])
def test_the_review_of_a_gentle_game_explains_but_counts_no_defeat_or_mistake(api, gently):
    ada = api("ada")
    game = ada.deal(api("bob"), rules={"hints": True, "free_mistakes": True} if gently else None)
    ada.claim(game, first_non_set(ada.view(game)["table"]))
    ada.send(game, "resign")
    page = browser("ada").get(f"/games/{game}/review/").text
    harsh = ("Wins in this sitting", "<strong>0</strong>", "✕", "Mistakes", "stalls</h2>")
    assert {each in page for each in harsh} == {not gently}
    assert ("Why these are no sets" in page) is gently
