"""Who may say and see what, over REST."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.chat import feed
from accounts.chat.access import Access
from accounts.chat.models import Message
from accounts.chat.tasks import clear_old_chat
from accounts.data import archive, delete_account
from accounts.models import User
from accounts.social.models import Block
from config.hosting import environment
from games.play import sealing
from tests.support.clients import PASSWORD, Caller, text_of
from tests.support.events import Desk, games
from tests.support.inprocess import DjangoHttp, browser, everything_stored
from tests.support.translating import CODE, offer_marked_language

DAY = 24 * 3600


def say(caller, game, text):
    response = caller.post(f"games/{game}/chat/", {"text": text})
    assert response.status_code == 201, response.content
    return response.json()


def heard(caller, game):
    """Oldest first. What a socket would be sent must be the same."""
    texts = [each["text"] for each in caller.all(f"games/{game}/chat/")][::-1]
    transcript = feed.read_transcript(f"game.{game}")
    place = transcript.place
    user = User.objects.filter(pk=caller.id).first()
    live = Access(place, user).among(transcript.meant_for(user)) if place else []
    assert [each.shown_text for each in live] == texts[-feed.LATEST :]
    return texts


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_message_comes_back_as_it_was_written_and_is_no_move(api, clock):
    ada, bob = api("ada"), api("bob")
    game = ada.deal(bob)
    seq, text = ada.view(game)["seq"], "<b>1 & 2</b> %(name)s {{ x }} 👩‍👧"
    said = say(ada, game, f" {text}\n")
    assert said == {
        "id": said["id"],
        "username": "ada",
        "name": "ada",
        "text": text,
        "preset": None,
        "by_watcher": False,
        "at": "2031-03-04T12:00:00.000Z",
    }
    assert (bob.all(f"games/{game}/chat/"), ada.view(game)["seq"]) == ([said], seq)
    ada.send(game, "resign")
    bob.send(game, "resign")
    assert "1 & 2" not in json.dumps(ada.record(game))


def test_a_long_chat_is_paged_newest_first(api):
    ada = api("ada")
    game = ada.open()
    Message.objects.bulk_create(
        Message(place=f"game.{game}", author_id=ada.id, text=str(number)) for number in range(60)
    )
    assert heard(ada, game) == [str(number) for number in range(60)]


def test_bad_messages_are_refused_by_name(api):
    ada = api("ada")
    game = ada.open()
    texts = ["", " ", "\u200b", "x" * 301, "a\x00", "a\x1b", None, ["a"]]
    for body, field in [
        *(({"text": text}, "text") for text in texts),
        ({"preset": "rude"}, "preset"),
        ({"txt": "Hi"}, "txt"),
        ({}, "non_field_errors"),
        ({"text": "Hi", "preset": "hello"}, "non_field_errors"),
    ]:
        answer = ada.post(f"games/{game}/chat/", body)
        assert (answer.status_code, [*answer.json()["fields"]]) == (400, [field]), body
    assert say(ada, game, "x" * 300)["text"] == "x" * 300
    assert say(ada, game, "a\u202eb\nc")["text"] == "ab c"


def test_a_guest_has_presets_only_and_they_are_stored_as_codes(api):
    guest = Caller(DjangoHttp(), api().post("guests/").json()["token"])
    chat = f"games/{guest.open()}/chat/"
    assert refusal(guest.post(chat, {"text": "Hi"})) == (403, "presets_only")
    said = guest.post(chat, {"preset": "good_game"}).json()
    assert (said["preset"], said["text"]) == ("good_game", "Good game!")
    assert list(Message.objects.values_list("preset", "text")) == [("good_game", "")]


def test_a_preset_is_in_each_readers_language_and_text_is_not(api, settings, monkeypatch):
    offer_marked_language(settings, monkeypatch)
    ada, bob = api("ada"), api("bob")
    chat = f"games/{ada.open()}/chat/"
    ada.post(chat, {"preset": "good_game"})
    ada.post(chat, {"text": "Good game!"})
    bob.headers["Accept-Language"] = CODE
    assert [each["text"] for each in bob.all(chat)] == ["Good game!", "«Good game!»"]


def test_a_site_may_allow_presets_only_or_no_chat(api, settings):
    ada, page = api("ada"), browser("ada")
    game = ada.open()
    chat = f"games/{game}/chat/"
    say(ada, game, "Before")
    assert 'id="chat-text"' in page.get(f"/games/{game}/").text
    settings.CHAT = "presets"
    assert refusal(ada.post(chat, {"text": "Hi"})) == (403, "presets_only")
    ada.post(chat, {"preset": "hello"})
    assert heard(ada, game) == ["Hello!"]
    assert 'id="chat-text"' not in text_of(page.get(f"/games/{game}/"))
    settings.CHAT = "off"
    assert refusal(ada.post(chat, {"preset": "hello"})) == refusal(ada.get(chat))
    assert refusal(ada.get(chat)) == (403, "chat_off")
    assert 'id="chat"' not in text_of(page.get(f"/games/{game}/"))


def test_a_mistyped_setting_is_named(monkeypatch):
    monkeypatch.setenv("TERCET_CHAT", "preset")
    with pytest.raises(ImproperlyConfigured, match="TERCET_CHAT must be one of on, presets, off"):
        environment.one_of("TERCET_CHAT", "on", "presets", "off")


def test_somebody_removed_from_a_room_cannot_write_there(api):
    ada, bob = api("ada"), api("bob")
    game = ada.open()
    bob.send(game, "join")
    assert ada.send(game, "remove", seat=1)["outcome"] == "ok"
    assert refusal(bob.post(f"games/{game}/chat/", {"text": "Why"})) == (403, "chat_closed")


def test_watchers_words_reach_the_players_when_the_game_ends(api):
    ada, bob, wes = api("ada"), api("bob"), api("wes")
    game = ada.open()
    bob.send(game, "join")
    say(wes, game, "In the room")
    ada.send(game, "start")
    say(wes, game, "Top row")
    say(ada, game, "Hm")
    everything = ["In the room", "Top row", "Hm"]
    assert heard(wes, game) == heard(api(), game) == everything
    assert heard(ada, game) == heard(bob, game) == ["In the room", "Hm"]
    ada.play_out(game)
    assert heard(ada, game) == everything


def test_a_sealed_games_chat_is_for_those_who_see_its_cards(api):
    ada, bob, viewer, outsider = map(api, ("ada", "bob", "viewer", "outsider"))
    game = ada.deal(bob)
    sealing.seal(game, User.objects.filter(username="viewer"))
    said = say(ada, game, "Three red ovals")
    ada.play_out(game)
    assert heard(bob, game) == heard(viewer, game) == ["Three red ovals"]
    assert heard(outsider, game) == heard(api(), game) == []
    assert refusal(outsider.post(f"games/{game}/chat/", {"text": "Hi"})) == (403, "chat_closed")
    page = f"/reports/messages/game.{game}/{said['id']}/"
    assert browser("outsider").get(page).status_code == 404
    sealing.unseal(game)
    assert heard(outsider, game) == ["Three red ovals"]


def test_in_an_event_those_who_know_a_sealed_deal_have_presets_only(api, clock):
    organiser, ada, bob = map(api, ("organiser", "ada", "bob"))
    desk = Desk(organiser, venue="online")
    desk.seat(ada, bob)
    chat = f"{desk.path}chat/"
    assert ada.post(chat, {"text": "Ready"}).status_code == 201
    desk.ok(desk.post("rounds/"), 201)
    assert refusal(ada.post(chat, {"text": "Three red ovals"})) == (403, "presets_only")
    assert ada.post(chat, {"preset": "good_luck"}).status_code == 201
    assert organiser.post(chat, {"text": "Go"}).status_code == 201
    [game] = games(desk)
    assert refusal(ada.request("PUT", f"games/{game}/chat/mutes/bob/")) == (403, "not_moderator")
    assert organiser.request("PUT", f"games/{game}/chat/mutes/bob/").status_code == 204
    sealing.unseal(game)
    assert ada.post(chat, {"text": "Phew"}).status_code == 201
    assert [each["text"] for each in api().all(chat)] == ["Phew", "Go", "Good luck!", "Ready"]


def test_a_block_hides_chat_and_the_blocked_see_no_difference(api):
    ada, bob = api("ada"), api("bob")
    game = ada.deal(bob)
    Block.objects.create(blocker_id=ada.id, blocked_id=bob.id)
    say(bob, game, "Slow")
    say(ada, game, "Hi")
    assert (heard(ada, game), heard(bob, game)) == (["Hi"], ["Slow", "Hi"])


def test_chat_has_a_rate_limit(api, settings):
    ada = api("chatterbox")
    game = ada.open()
    settings.RATE_LIMITS = True
    answers = [ada.post(f"games/{game}/chat/", {"text": "Hi"}) for _ in range(16)]
    assert [each.status_code for each in answers] == [201] * 15 + [429]
    assert "15 chat messages per 30 seconds" in answers[-1].json()["detail"]


def test_messages_are_kept_for_thirty_days_or_until_their_report_is_decided(api, clock):
    ada, bob = api("ada"), api("bob")
    game = ada.open()
    say(ada, game, "Old")
    rude = say(ada, game, "Rude")
    bob.post("reports/", {"username": "ada", "reason": "Rude", "message": rude["id"]})
    clock.shift(2 * DAY)
    say(ada, game, "Newer")
    clock.shift(29 * DAY)
    clear_old_chat()
    assert heard(ada, game) == ["Rude", "Newer"]
    clock.shift(366 * DAY)
    clear_old_chat()
    clear_old_chat()
    assert heard(ada, game) == []


def test_chat_is_in_an_accounts_download_and_goes_with_it(api):
    ada, bob = api("ada"), api("bob")
    game = bob.deal(ada)
    said = say(ada, game, "Words of hers")
    ada.post("reports/", {"username": "bob", "reason": "Reason of hers"})
    bob.post("reports/", {"username": "ada", "reason": "About her", "message": said["id"]})
    bob.request("PUT", f"games/{game}/chat/mutes/ada/")
    user = User.objects.get(username="ada")
    stored = json.loads(ZipFile(BytesIO(b"".join(archive(user)))).read("chat.json"))
    assert [each["text"] for each in stored["messages"]] == ["Words of hers"]
    assert [each["reason"] for each in stored["reports"]] == ["Reason of hers"]
    assert [each["measure"] for each in stored["moderation"]] == ["mute"]
    delete_account(user)
    left = everything_stored()
    assert [text for text in ("of hers", "About her") if text in left] == []


@pytest.mark.django_db(transaction=True)
def test_a_guest_takes_their_messages_and_their_mute_to_their_account(api):
    host, guest = api("host"), Client()
    game = host.open()
    guest.post(f"/games/{game}/join/")
    said = guest.post(f"/api/v1/games/{game}/chat/", {"preset": "hello"}, "application/json").json()
    host.request("PUT", f"games/{game}/chat/mutes/{said['username']}/")
    guest.post(
        "/accounts/signup/", {"username": "sam", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert [each["username"] for each in host.all(f"games/{game}/chat/")] == ["sam"]
    assert refusal(api("sam").post(f"games/{game}/chat/", {"text": "Hi"})) == (403, "muted")


def test_a_first_time_watcher_sends_a_preset_and_so_becomes_a_guest(api, client):
    game = (ada := api("ada")).open()
    address = f"/chat/game.{game}/"
    assert f'action="{address}"' in client.get(f"/games/{game}/").text
    assert client.post(address, {"preset": "Free text"}).status_code == 400
    assert client.post("/chat/game.abcdefgh/", {"preset": "hello"}).status_code == 404
    assert not User.objects.filter(is_guest=True).exists()
    page = client.post(address, {"preset": "hello"}, follow=True)
    assert (heard(ada, game), address in text_of(page)) == (["Hello!"], False)


class TestARematch:
    @pytest.fixture
    def games(self, api, clock):
        """A private game of Ada and Bob, and the public room that Ada opens after it."""
        ada, bob = api("ada"), api("bob")
        say(bob, first := ada.deal(bob, private=True), "Between us")
        ada.send(first, "resign")
        room = ada.post(f"games/{first}/again/").json()["id"]
        ada.request("PATCH", f"games/{room}/", {"private": False})
        return first, room

    def test_it_has_the_earlier_chat_for_its_players_alone(self, api, games):
        (_, room), newcomer = games, api("cy")
        newcomer.send(room, "join")
        say(newcomer, room, "Hi")
        assert heard(api("ada"), room) == heard(api("bob"), room) == ["Between us", "Hi"]
        assert heard(newcomer, room) == heard(api(), room) == ["Hi"]

    def test_one_in_the_room_and_one_at_the_result_hear_each_other(self, api, games):
        ada, bob = api("ada"), api("bob")
        say(ada, games[1], "Coming?")
        say(bob, games[0], "Soon")
        assert heard(ada, games[1]) == heard(bob, games[0]) == ["Between us", "Coming?", "Soon"]
        assert heard(api("wes"), games[0]) == ["Between us", "Soon"]

    def test_the_old_chat_is_no_way_to_help_from_the_side(self, api, games, clock):
        clock.shift(1)
        api("ada").send(games[1], "start")
        clock.shift(1)
        for game in games:
            say(api("bob"), game, "Top row")
        assert heard(api("ada"), games[1]) == ["Between us"]
        assert heard(api("ada"), games[0]).count("Top row") == 1

    def test_nor_does_a_pause_make_it_one(self, api, games, clock):
        clock.shift(1)
        for command in ("start", "pause"):
            api("ada").send(games[1], command)
        clock.shift(1)
        say(api("bob"), games[0], "Top row")
        clock.shift(1)
        api("ada").send(games[1], "resume")
        assert heard(api("ada"), games[1]) == ["Between us"]

    def test_nor_a_way_round_a_mute(self, api, games):
        api("ada").request("PUT", f"games/{games[1]}/chat/mutes/bob/")
        say(api("bob"), games[0], "Still here")
        assert heard(api("ada"), games[1]) == []

    def test_an_earlier_message_can_be_reported_from_it(self, api, games):
        said = Message.objects.get().pk
        page = f"/reports/messages/game.{games[1]}/{said}/"
        assert [browser(name).get(page).status_code for name in ("ada", "cy")] == [200, 404]
        assert api("ada").request("DELETE", f"games/{games[1]}/chat/{said}/").status_code == 404
