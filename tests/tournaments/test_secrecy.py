"""Who sees an event's cards, and when."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts.data import archive, delete_account
from accounts.models import User
from games.models import DELETED_NAME, Game
from tests.support.clients import Caller
from tests.support.events import beat, games
from tests.support.inprocess import DjangoHttp, browser

pytestmark = pytest.mark.django_db(transaction=True)


def can_watch(caller, game):
    return "?" not in caller.view(game)["table"]


def link_for(desk, name):
    entry = desk.ok(desk.post("entries/", {"name": name}), 201)
    return entry["link"].removeprefix("http://testserver")


def change_organisers(desk, **form):
    browser("org").post(f"/{desk.path}desk/organisers/", form)


def start_deal(desk, client):
    return client.post(f"/{desk.path}play/").url.split("/")[-2]


def are_twins(one, other):
    """Past the opening table, a twin's cards agree in a property where the original's do."""

    def pattern(game):
        later = Game.objects.get(id=game).deck.split()[12:]
        return [[column.index(value) for value in column] for column in zip(*later, strict=True)]

    return pattern(one) == pattern(other)


@pytest.fixture
def trial(online):
    """A time trial in which A has begun a deal, which the organiser can watch."""
    desk, a = online("A", format="time_trial")
    desk.post("rounds/")
    return desk, a.post(f"{desk.path}play/").json()["id"]


def test_an_organiser_who_could_watch_a_time_trial_cannot_take_a_seat_by_its_link(trial):
    desk, _ = trial
    assert "you cannot take this seat" in browser("org").post(link_for(desk, "Alias")).text
    assert desk.post("play/").status_code == 404


def test_nor_play_after_taking_the_seat_as_a_guest_and_logging_in(trial):
    (desk, _), client = trial, Client()
    client.post(link_for(desk, "Alias"))
    client.force_login(browser("org").get("/").wsgi_request.user)
    assert desk.post("play/").json()["code"] == "has_seen_deals"


def test_an_organiser_cannot_take_over_a_game_whose_twins_they_can_watch(online):
    desk, *_ = online("ABC")
    link = link_for(desk, "Alias")
    desk.start()
    assert "you cannot take this seat" in browser("org").post(link).text


def test_in_a_time_trial_only_accounts_and_the_roster_get_twins(trial):
    (desk, ranked), stranger, pupil = trial, Client(), Client()
    stranger.post(f"/{desk.path}enter/")
    pupil.post(link_for(desk, "Pupil"))
    assert are_twins(ranked, start_deal(desk, pupil))
    assert not are_twins(ranked, start_deal(desk, stranger))


def test_an_organiser_watches_from_being_added_until_being_removed(trial, api, wait):
    (desk, game), helper = trial, api("helper")
    wait(5)
    change_organisers(desk, username="helper")
    assert can_watch(helper, game)
    change_organisers(desk, remove=helper.id)
    assert not can_watch(helper, game)
    assert helper.post(f"{desk.path}entries/", {}).json()["code"] == "has_seen_deals"


def test_a_former_organiser_can_download_and_delete_their_account(trial, api):
    (desk, game), former = trial, api("former")
    change_organisers(desk, username="former")
    change_organisers(desk, remove=former.id)
    user = User.objects.get(pk=former.id)
    with ZipFile(BytesIO(b"".join(archive(user)))) as files:
        assert {game.encode() in files.read(name) for name in files.namelist()} == {False}
    delete_account(user)
    assert desk.all("log/")[0]["before"] == DELETED_NAME


@pytest.mark.long
def test_a_player_who_is_made_an_organiser_sees_no_other_table(online, wait):
    desk, a, *_ = online("ABCD")
    desk.start("AB", "CD")
    wait(5)
    desk.withdraw("A")
    change_organisers(desk, username="A")
    assert not can_watch(a, games(desk)[1])


def test_an_arenas_last_games_stay_sealed_until_all_have_ended(online, wait):
    desk, *players = online("ABCD", format="arena", minutes=1)
    desk.post("rounds/")
    by_entry = {desk.ids[each.name]: each for each in players}
    tables = {
        table["game"]: [by_entry[entry] for entry in table["entries"]]
        for table in desk.all("rounds/")[0]["tables"]
    }
    wait(5)
    (first, first_pair), (second, second_pair) = tables.items()
    beat(*first_pair, first)
    for player in second_pair:
        player.send(second, "join")
    wait(60)
    outsider = Caller(DjangoHttp())
    assert (desk.event["status"], can_watch(outsider, second)) == ("finished", False)
    assert outsider.get(f"games/{first}/record/").status_code == 409
    beat(*second_pair, second)
    wait(1)
    assert [outsider.get(f"games/{game}/record/").status_code for game in tables] == [200, 200]


@pytest.mark.long
def test_the_games_of_an_event_made_public_are_new_to_an_export(online, wait, api):
    played = []
    for private in (True, False):
        desk, a, b = online("AB", private=private)
        desk.start()
        wait(5)
        beat(a, b, games(desk)[0])
        wait(1)
        played.append((desk, games(desk)[0]))
    (hidden, older), (shown, newer) = played
    for desk in (hidden, shown):
        desk.caller.request("PATCH", desk.path, {"private": False})
    export = api().get(f"games/export/?after={newer}")
    assert [older in line.decode() for line in b"".join(export).splitlines()] == [True]
