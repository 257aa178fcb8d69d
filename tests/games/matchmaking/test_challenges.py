import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse

from accounts.data import archive, delete_account
from accounts.models import Scope, User
from accounts.social.models import Block, Follow
from games.matchmaking.tasks import clear_old_challenges
from games.models import Game
from tests.support.clients import PASSWORD, text_of
from tests.support.inprocess import browser, moderate

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def ada(api):
    return api("ada")


@pytest.fixture
def bob(api):
    return api("bob")


def status(player, challenge):
    return player.get(f"challenges/{challenge}/").json()["status"]


def accept(player, challenge):
    return player.post(f"challenges/{challenge}/accept/")


def refusal(response):
    return response.status_code, response.json()["code"]


def test_accepting_seats_both_and_deals_once(ada, bob, clock, told):
    sent = ada.post("challenges/", {"to": "BOB", "ruleset": "quads", "rated": True}).json()
    assert sent.items() >= {"status": "open", "game": None, "from": "ada", "to": "bob"}.items()
    [notice] = told(bob)
    assert notice.items() >= {"kind": "challenge", "challenge": sent["id"], "from": "ada"}.items()
    assert ada.all("challenges/") == bob.all("challenges/") == [sent]

    game = accept(bob, sent["id"]).json()["game"]
    assert accept(bob, sent["id"]).json()["game"] == game == Game.objects.get().id
    assert ada.all("challenges/")[0].items() >= {"status": "accepted", "game": game}.items()
    view = ada.view(game)
    assert [player["name"] for player in view["players"]] == ["ada", "bob"]
    assert (view["ruleset"], view["rated"], view["status"]) == ("quads", True, "waiting")
    assert [(each["kind"], each["game"]) for each in told(ada) + told(bob)] == [("game", game)] * 2

    clock.shift(5)
    ada.send(game, "back")
    assert ada.view(game)["status"] == "playing"
    assert (len(told(ada)), len(told(bob))) == (0, 1)


def test_the_two_seats_are_fixed_and_the_game_can_be_played_again(ada, bob, api, clock):
    game = accept(bob, ada.challenge(bob)).json()["game"]
    tries = api("eve").send(game, "join"), ada.send(game, "remove", seat=1), bob.send(game, "leave")
    assert [each["code"] for each in tries] == ["seats_reserved"] * 3
    clock.shift(5)
    bob.send(game, "resign")
    first, second = (each.post(f"games/{game}/again/").json() for each in (ada, bob))
    assert (first["id"], len(second["players"])) == (second["id"], 2)


@pytest.mark.parametrize("ending", ["declined", "lapsed"])
def test_the_sender_learns_how_it_ended(ada, bob, clock, told, ending):
    challenge = ada.challenge(bob)
    clock.shift(299)
    assert [each["status"] for each in told(ada)] == ["open"]
    if ending == "declined":
        assert bob.post(f"challenges/{challenge}/decline/").json()["status"] == ending
    clock.shift(1)
    assert ([each["status"] for each in told(ada)], told(bob)) == ([ending], [])
    assert refusal(accept(bob, challenge)) == (409, "not_open")
    ada.request("DELETE", f"challenges/{challenge}/")
    assert (told(ada), status(ada, challenge)) == ([], ending)


def test_only_the_sender_withdraws_and_only_the_recipient_answers(ada, bob, told):
    path = f"challenges/{(challenge := ada.challenge(bob))}/"
    wrong = ada.post(f"{path}accept/"), ada.post(f"{path}decline/"), bob.request("DELETE", path)
    assert [each.status_code for each in wrong] == [403] * 3
    assert ada.request("DELETE", path).status_code == 204
    assert (status(bob, challenge), told(ada), told(bob)) == ("withdrawn", [], [])
    assert refusal(accept(bob, challenge)) == (409, "not_open")
    accept(bob, challenge := ada.challenge(bob))
    assert refusal(ada.request("DELETE", f"challenges/{challenge}/")) == (409, "already_accepted")


def test_one_player_has_one_open_challenge_to_another(ada, bob, told):
    first = ada.challenge(bob)
    assert ada.challenge(bob) == first
    second = ada.challenge(bob, "ultra")
    assert [each["challenge"] for each in told(ada) + told(bob)] == [second, second]
    assert status(bob, first) == "withdrawn"


def test_somebody_in_a_game_with_others_is_not_seated_again(ada, bob, api, clock):
    cy, di = api("cy"), api("di")
    ada.deal()
    ada.open()
    to_cy, from_di = ada.challenge(cy), di.challenge(ada)
    game = accept(bob, ada.challenge(bob)).json()["game"]
    assert status(cy, to_cy) == "withdrawn"
    assert refusal(accept(ada, from_di)) == (409, "already_playing")
    assert refusal(accept(cy, bob.challenge(cy))) == (409, "opponent_playing")
    clock.shift(5)
    ada.send(game, "resign")
    assert accept(ada, from_di).status_code == 200


def test_the_preference_says_who_may_challenge(ada, bob, api):
    def may(player):
        answer = player.post("challenges/", {"to": "bob", "ruleset": "classic"})
        has_button = "/users/bob/challenge/" in text_of(browser(player.name).get("/users/bob/"))
        found = text_of(browser(player.name).get("/users/?search=bob"))
        assert has_button == ("/users/bob/challenge/" in found) == (answer.status_code == 201)
        return has_button or refusal(answer)

    Follow.objects.create(follower_id=bob.id, followed_id=ada.id)
    Follow.objects.create(follower_id=api("fan").id, followed_id=bob.id)
    bob.request("PATCH", "me/preferences/", {"challenges": "following"})
    assert (may(ada), may(api("fan"))) == (True, (403, "not_wanted"))
    bob.request("PATCH", "me/preferences/", {"challenges": "nobody"})
    assert may(ada) == (403, "not_wanted")
    assert "is not taking challenges" in browser("ada").get("/users/bob/challenge/").text


@pytest.mark.parametrize("preference", ["everybody", "nobody"])
def test_a_block_looks_like_no_answer(api, bob, clock, told, preference):
    def all_that_is_seen_by(name):
        sender = api(name)
        answer = sender.post("challenges/", {"to": "bob", "ruleset": "classic"})
        seen = [answer.status_code, answer.json(), told(sender)]
        clock.shift(300)
        seen += [sender.all("challenges/"), told(sender)]
        clock.shift(-300)
        number = answer.json().get("id")
        return (
            json.dumps(seen)
            .replace(name, "")
            .replace(f": {number},", "")
            .replace(f'-{number}"', "")
        )

    bob.request("PATCH", "me/preferences/", {"challenges": preference})
    Block.objects.create(blocker_id=bob.id, blocked_id=api("pest").id)
    assert all_that_is_seen_by("pest") == all_that_is_seen_by("stranger")


def test_a_block_stops_a_challenge_whenever_it_is_made(ada, bob, told):
    to_bob, to_ada = ada.challenge(bob), bob.challenge(ada)
    Block.objects.create(blocker_id=bob.id, blocked_id=ada.id)
    assert (told(bob), [each["id"] for each in bob.all("challenges/")]) == ([], [to_ada])
    assert accept(bob, to_bob).status_code == 404
    assert (status(ada, to_bob), status(ada, to_ada)) == ("open", "withdrawn")
    assert refusal(bob.post("challenges/", {"to": "ada", "ruleset": "classic"})) == (
        409,
        "you_blocked",
    )


def test_a_challenge_that_cannot_work_names_its_fault(ada, bob, api):
    guest = api().post("guests/").json()["username"]
    alone = ada.post("rulesets/", {"name": "Mine", "rules": {"max_players": 1}}).json()["slug"]
    for body, field in [
        ({"to": "ada"}, "to"),
        ({"to": "nobody"}, "to"),
        ({"to": "\0"}, "to"),
        ({"ruleset": "none"}, "ruleset"),
        ({"ruleset": alone}, "ruleset"),
        ({"ruleset": "sprint", "rated": True}, "rated"),
        ({"to": guest, "rated": True}, "rated"),
        ({"private": True}, "private"),
    ]:
        answer = ada.post("challenges/", {"to": "bob", "ruleset": "classic"} | body)
        assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert ada.get(f"challenges/{10**30}/").status_code == 404


def test_a_ruleset_that_changed_meanwhile_is_checked_again(ada, bob):
    slug = ada.post("rulesets/", {"name": "Mine", "rules": {}}).json()["slug"]
    challenge = ada.challenge(bob, slug)
    ada.request("PATCH", f"rulesets/{slug}/", {"rules": {"min_players": 3}})
    assert refusal(accept(bob, challenge)) == (409, "no_deal")


def test_a_rated_challenge_needs_the_scope_on_both_sides(ada, api):
    program = api("program", [Scope.PLAY])
    sent = program.post("challenges/", {"to": "ada", "ruleset": "classic", "rated": True})
    accepted = accept(program, ada.challenge(program, rated=True))
    assert refusal(sent) == refusal(accepted) == (403, "missing_scope")
    assert accept(program, ada.challenge(program)).status_code == 200


def test_the_game_of_somebody_who_hides_being_online_is_private(ada, bob):
    ada.request("PATCH", "me/preferences/", {"hide_online": True})
    assert bob.view(accept(bob, ada.challenge(bob)).json()["game"])["private"]


@pytest.mark.long
def test_challenges_have_a_rate_limit(ada, bob, settings):
    settings.RATE_LIMITS = True
    answers = [ada.post("challenges/", {"to": "bob", "ruleset": "classic"}) for _ in range(26)]
    assert [each.status_code for each in answers[-2:]] == [201, 429]


def test_a_ban_ends_what_the_player_was_waiting_for(ada, bob, told):
    sent, received = ada.challenge(bob), bob.challenge(ada)
    ada.post("queue/classic/")
    moderate("ban", ada.id, model="accounts/user")
    assert (status(bob, sent), status(bob, received)) == ("withdrawn", "lapsed")
    assert bob.post("queue/classic/").json() == {"game": None}


def test_challenges_are_downloaded_and_deleted(ada, bob, api, clock):
    ada.challenge(bob)
    kept = bob.challenge(api("cy"))
    user = User.objects.get(pk=ada.id)
    download = json.loads(ZipFile(BytesIO(b"".join(archive(user)))).read("challenges.json"))
    assert [(each["from"], each["to"]) for each in download] == [("ada", "bob")]
    delete_account(user)
    for days, left in ((7, [kept]), (1, [])):
        clock.shift(days * 24 * 3600)
        clear_old_challenges()
        assert [each["id"] for each in bob.all("challenges/")] == left


def test_a_guest_challenges_from_the_page_and_keeps_it_on_signing_up(bob):
    guest = Client()
    assert 'name="rated"' not in text_of(guest.get("/users/bob/challenge/"))
    assert guest.post("/users/bob/challenge/", {"ruleset": "ultra"}).url == "/users/bob/"
    guest.post(
        "/accounts/signup/", {"username": "gil", "password1": PASSWORD, "password2": PASSWORD}
    )
    [challenge] = bob.all("challenges/")
    assert (challenge["from"], challenge["ruleset"], challenge["status"]) == (
        "gil",
        "ultra",
        "open",
    )


def test_the_pages_buttons_lead_back_or_to_the_game(ada, bob):
    sender, recipient = browser("ada"), browser("bob")
    refused = sender.post("/users/bob/challenge/", {"ruleset": "sprint", "rated": "on"})
    assert "This variant has no rating." in refused.text

    def press(client, action, challenge, page="http://testserver/lobby/"):
        return client.post(f"/challenges/{challenge}/{action}/", headers={"Referer": page}).url

    assert press(recipient, "decline", ada.challenge(bob)) == "http://testserver/lobby/"
    assert press(sender, "withdraw", gone := ada.challenge(bob), "//example.org/") == "/"
    assert "no longer open" in recipient.get(press(recipient, "accept", gone)).text
    assert press(recipient, "accept", ada.challenge(bob)) == f"/games/{Game.objects.get().id}/"


def test_neither_player_of_a_challenge_can_mute_the_other(ada, bob):
    sent = ada.post("challenges/", {"to": "bob", "ruleset": "classic"}).json()
    mutes = f"games/{accept(bob, sent['id']).json()['game']}/chat/mutes/"
    assert refusal(ada.request("PUT", f"{mutes}bob/")) == (403, "not_moderator")
    assert refusal(bob.request("PUT", f"{mutes}ada/")) == (403, "not_moderator")


def test_the_form_says_who_can_watch_and_is_not_offered_for_somebody_you_block(ada, bob):
    page, form = browser("ada"), reverse("challenge_player", args=["bob"])
    assert "The game is public" in page.get(form).text
    assert form in page.get("/users/?search=bob").text
    ada.request("PUT", "users/bob/block/")
    assert form not in text_of(page.get("/users/?search=bob")) + text_of(page.get("/users/bob/"))
    refused = text_of(page.get(form))
    assert ("You have blocked" in refused, "Send the challenge" in refused) == (True, False)
