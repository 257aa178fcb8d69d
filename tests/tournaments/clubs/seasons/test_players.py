"""Who is the same person from one event to the next."""

import pytest
from django.test import Client

from accounts.data import delete_account
from accounts.models import User
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.events import Desk
from tests.support.inprocess import browser, everything_stored
from tests.support.school import move_into
from tests.support.seasons import League, ok, play_one_table


def players_of(desk):
    return {entry["name"]: entry["player_id"] for entry in desk.all("entries/")}


def claim(league, member, name):
    return member.post(f"{league.club_path}claims/", {"player_id": league.player(name)})


def placings(viewer, username):
    return [each["rank"] for each in viewer.all(f"users/{username}/tournaments/")]


def enter_as_a_guest(desk, name):
    guest = Client()
    guest.post(f"/{desk.path}enter/")
    assert guest.post("/accounts/name/", {"name": name}).status_code < 400


def test_an_account_has_one_id_everywhere_and_a_name_has_one_in_its_club(league, api, client):
    first, second = league.desk(["Zoë King"]), league.desk(["ZOË  KING"], season=None)
    elsewhere = [League(api("rival")).desk(["Zoë King"]), Desk(api("rival"), ["Zoë King"])]
    ada = api("ada")
    for desk in (first, second, *elsewhere):
        desk.seat(ada)
    zoes, adas = zip(*(players_of(d).values() for d in (first, second, *elsewhere)), strict=True)
    assert (len(set(adas)), zoes[0] == zoes[1], len(set(zoes))) == (1, True, 3)

    play_one_table(first, {"Zoë King": 2, "ada": 1})
    assert [row["player_id"] for row in first.all("standings/")] == [zoes[0], adas[0]]
    for name, before in (("standings", "score"), ("results", "points")):
        sheet = b"".join(client.get(f"/{first.path}{name}.csv")).decode().splitlines()
        assert sheet[0].endswith(f",{before},player_id")
        assert [line.split(",")[-1] for line in sheet[1:]] == [zoes[0], adas[0]]


def test_correcting_a_misspelt_name_joins_its_results(league):
    league.night({"Robert": 2, "Al": 1})
    desk = league.night({"Robret": 2, "Al": 1})
    browser("org").post(f"/{desk.path}desk/entries/{desk.ids['Robret']}/", {"name": "Robert"})
    assert league.table == [(1, "Robert", 20), (2, "Al", 14)]


def test_a_merge_holds_for_later_events_and_can_be_undone(league):
    league.night({"Robert": 2, "Al": 1})
    second = league.night({"Bob": 2, "Al": 1})
    bob, robert = league.player("Bob"), league.player("Robert")
    assert ok(league.move("merge", bob, into=robert))["name"] == "Robert"
    third = league.night({"bob": 1, "Al": 2})
    assert league.table == [(1, "Robert", 27), (2, "Al", 24)]
    undone = ok(league.move("split", robert, entries=[second.ids["Bob"], third.ids["bob"]]))
    assert undone["player_id"] == bob
    assert league.table == [(1, "Al", 24), (2, "bob", 17), (3, "Robert", 10)]


def test_two_people_of_one_name_are_split_and_the_regular_keeps_it(league):
    desks = [league.night({"Sam": 2, "Al": 1}) for _ in range(3)]
    sam = league.player("Sam")
    assert ok(league.move("split", sam), 400)["code"] == "nothing_left"
    assert (
        ok(league.move("split", sam, entries=[desks[0].ids["Al"]]), 400)["code"] == "no_such_entry"
    )
    ok(league.move("split", sam, entries=[desks[0].ids["Sam"]]))
    assert players_of(league.night({"Sam": 2, "Al": 1}))["Sam"] == sam
    assert league.table == [(1, "Sam", 30), (2, "Al", 28), (3, "Sam", 10)]


def test_pages_number_those_who_have_one_name(league):
    desks = [league.night({"Sam": 2, "Al": 1}) for _ in range(3)]
    other = ok(league.move("split", league.player("Sam"), entries=[desks[0].ids["Sam"]]))
    organiser, everybody = browser("org"), f"/{league.club_path}players/"
    for page in (f"/{league.path}", everybody):
        assert f'{other["player_id"]}/"><bdi>Sam (2)</bdi>' in text_of(organiser.get(page))
    choices = text_of(organiser.get(f"{everybody}{league.player('Al')}/"))
    assert f'"{other["player_id"]}">Sam (2)<' in choices
    own_page = text_of(organiser.get(f"{everybody}{other['player_id']}/"))
    assert ("<bdi>Sam (2)</bdi>" in own_page, "Split them off" in own_page) == (True, False)


def test_nobody_can_claim_somebody_whom_they_played_against(league):
    ada = league.member("ada")
    league.member("bob")
    league.night({"ada": 2, "Al": 1}, usernames=["ada"])
    assert ok(claim(league, ada, "Al"), 409)["code"] == "same_event"
    page = f"/{league.club_path}players/{league.player('Al')}/"
    offered = ["This is me" in text_of(browser(name).get(page)) for name in ("ada", "bob")]
    assert offered == [False, True]


def test_a_name_no_longer_leads_to_a_member_who_was_removed(league):
    ada = league.member("ada")
    before = league.night({"Ada King": 2, "Al": 1}, private=True)
    ok(league.move("merge", league.player("Ada King"), username="ada"))
    league.organiser.request("DELETE", f"{league.club_path}members/ada/")
    league.night({"Ada King": 2, "Al": 1}, private=True)
    assert [each["id"] for each in ada.all("tournaments/")] == [before.id]


def test_two_entries_of_one_event_are_never_one_person(league):
    league.night({"Robert": 2, "Al": 1})
    league.night({"Bob": 2, "Al": 1}, name="Second night")
    refused = ok(league.move("merge", league.player("Bob"), into=league.player("Al")), 409)
    assert (refused["code"], "Second night" in refused["detail"]) == ("same_event", True)
    ok(league.move("merge", league.player("Bob"), into=league.player("Robert")))
    assert len(set(players_of(league.desk(["Bob", "Robert"])).values())) == 2

    rob = league.member("rob")
    account = ok(league.move("merge", league.player("Robert"), username="rob"))["player_id"]
    desk = league.desk(["Robert"])
    assert players_of(desk) == {"Robert": account}
    desk.seat(rob)
    assert players_of(desk)["rob"] == account != players_of(desk)["Robert"]


def test_a_claim_moves_nothing_until_an_organiser_confirms_it(league, api):
    league.night({"Ada King": 2, "Al": 1}, private=True)
    ada, liar = league.member("ada"), league.member("liar")
    king, claims = league.player("Ada King"), f"{league.club_path}claims/"
    assert claim(league, api("stranger"), "Ada King").status_code == 403
    asked, lie = (ok(claim(league, each, "Ada King"), 201)["id"] for each in (ada, liar))
    assert [len(each.all(claims)) for each in (league.organiser, ada)] == [2, 1]
    assert liar.post(f"{claims}{lie}/confirm/").status_code == 403
    assert liar.request("DELETE", f"{claims}{asked}/").status_code == 403
    assert league.move("merge", king, by=liar, username="liar").status_code == 403
    assert (league.rows[0]["username"], placings(ada, "ada")) == (None, [])

    account = ok(league.organiser.post(f"{claims}{asked}/confirm/"))["player_id"]
    league.night({"Ada King": 1, "Al": 2})
    assert (league.rows[0]["username"], league.rows[0]["points"]) == ("ada", 17)
    assert (placings(ada, "ada"), placings(api(), "ada")) == ([2, 1], [2])
    assert "Club night" in text_of(browser("ada").get("/users/ada/"))
    assert league.organiser.all(claims) == []
    assert ok(claim(league, liar, "ada"), 409)["code"] == "has_account"

    assert league.move("split", account, by=liar).status_code == 403
    assert ok(league.move("split", account, by=ada))["player_id"] == king
    assert placings(ada, "ada") == []


def test_results_go_only_to_members_and_an_accounts_own_stay(league, api):
    league.member("ada")
    desk = league.desk()
    desk.seat(api("visitor"))
    play_one_table(desk, {"visitor": 2, "Al": 1})
    league.night({"Bo": 2, "Cy": 1})
    visitor, bo = league.player("visitor"), league.player("Bo")
    assert ok(league.move("merge", visitor, username="ada"), 409)["code"] == "has_account"
    for target in ({"username": "visitor"}, {"into": visitor}, {"into": bo}, {"into": "u"}, {}):
        assert league.move("merge", bo, **target).status_code == 400


@pytest.mark.django_db(transaction=True)
def test_a_guest_is_followed_by_name_but_cannot_play_as_a_member(league):
    league.member("ada")
    league.night({"Ada King": 2, "Al": 1})
    ok(league.move("merge", league.player("Ada King"), username="ada"))
    desk = league.desk()
    for name in ("Ada King", "al"):
        enter_as_a_guest(desk, name)
    assert desk.ids.keys() == {"Ada King", "al"}
    play_one_table(desk, {"Ada King": 2, "al": 1})
    assert league.table == [(1, "al", 14), (2, "ada", 10), (2, "Ada King", 10)]


def test_a_guest_who_logs_in_takes_along_only_what_they_played(league, client):
    league.night({"Al": 2, "Bo": 1})
    desk = league.desk(["Al"])
    client.post("/" + desk.all("entries/")[0]["link"].split("/", 3)[3])
    play_one_table(desk, {"Al": 1, "Bo": 2})
    assert league.table == [(1, "Al", 17), (1, "Bo", 17)]
    User.objects.create_user("alan", password="a long password")
    client.post("/accounts/login/", {"login": "alan", "password": "a long password"})
    assert league.table == [(1, "Bo", 17), (2, "Al", 10), (3, "alan", 7)]


@pytest.mark.long
@pytest.mark.parametrize("way", ["deleted", "moved into a class"])
def test_accounts_that_go_leave_nameless_rows_and_change_nobodys_points(league, way):
    both = ["philippa", "quentin"]
    for name in both:
        league.member(name)
    league.night({"Pip Oakshott": 2, "Al": 1})
    ok(league.move("merge", league.player("Pip Oakshott"), username="philippa"))
    league.night({"philippa": 3, "quentin": 2, "Al": 1}, usernames=both)
    before = {row["player_id"] for row in league.rows}
    for name in both:
        if way == "deleted":
            delete_account(User.objects.get(username=name))
        else:
            move_into(a_class({}), name, f"made-up-{name[0]}", "A Child")

    assert league.table == [(1, "Deleted player", 20), (2, "Al", 12), (3, "Deleted player", 7)]
    first, al, last = (row["player_id"] for row in league.rows)
    assert before & {first, al, last} == {al}
    assert "Oakshott" not in everything_stored()
    assert league.move("merge", first, into=last).status_code == 409
    assert league.move("merge", al, into=last).status_code == 400


def test_claiming_merging_and_splitting_from_the_pages(league):
    league.member("ada")
    first, second = league.night({"Ada K": 2, "Al": 1}), league.night({"A. King": 2, "Al": 1})
    ada, organiser = browser("ada"), browser("org")
    page_of = lambda name: f"/{league.club_path}players/{league.player(name)}/"  # noqa: E731
    ticked = {"entries": [second.ids["A. King"]]}
    refused = organiser.post(page_of("A. King") + "merge/", ticked | {"into": ""}, follow=True)
    assert "Choose a member" in text_of(refused)
    organiser.post(page_of("A. King") + "merge/", ticked | {"into": league.player("Ada K")})
    assert "An organiser will answer" in text_of(ada.post(page_of("Ada K") + "claim/", follow=True))
    [(asked, _)] = organiser.get(f"/{league.path}").context["waiting"]
    answer = f"/{league.club_path}claims/{asked.pk}/"
    assert ada.post(answer, {"confirm": ""}).status_code == 403
    organiser.post(answer, {"confirm": ""})
    assert league.table == [(1, "ada", 20), (2, "Al", 14)]
    ada.post(page_of("ada") + "split/", {"entries": [first.ids["Ada K"]]})
    assert league.table == [(1, "Al", 14), (2, "ada", 10), (2, "Ada K", 10)]
