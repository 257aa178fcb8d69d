import io
import json
import re
from contextlib import suppress
from datetime import timedelta
from functools import partial
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db.models import F
from django.http import Http404
from django.test import Client
from django.utils import translation

from accounts.data import delete_account
from accounts.models import User
from accounts.names import clean_username
from config.common.limits import Limit, RateLimitedError
from config.hosting.management.commands import adduser
from games.models import Game
from tests.support.clients import PASSWORD, text_of
from tests.support.inprocess import browser, everything_stored
from tests.support.login_cards import class_with_cards, logged_in
from tournaments.clubs import allowances, classes, erasing, moving_in, tasks, usernames
from tournaments.clubs.models import Club

pytestmark = pytest.mark.django_db


def refusal(response):
    return response.status_code, response.json()["code"]


def members(teacher, path):
    return [
        (each["name"], each["role"]) for each in teacher.get(f"{path}members/").json()["results"]
    ]


def warnings_before_deleting(name):
    client = browser(name, password=make_password(PASSWORD))
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return text_of(client.get("/accounts/delete/"))


def test_a_class_is_made_from_a_previewed_roster_with_two_children_of_one_name():
    teacher, form = browser("teacher"), {"name": "4B", "names": "Sam\nZoë\nSam"}
    assert "/classes/new/" in text_of(teacher.get("/"))
    preview = text_of(teacher.post("/classes/new/", form))
    assert "It is somebody else" in preview
    assert not Club.objects.exists()
    previewed = re.search(r'name="previewed" value="(.*?)"', preview)[1]
    form = {"name": "4B", "previewed": previewed, "confirmed": ""}
    cards = teacher.post("/classes/new/?keep=3", form, follow=True)
    assert re.findall("<h3><bdi>(.*?)<", text_of(cards)) == ["Sam", "Sam (2)", "Zoë"]
    assert "no-store" in cards["Cache-Control"]
    club = Club.objects.get().get_absolute_url()
    later = teacher.post(f"{club}add/", {"names": "Ada", "confirmed": ""}, follow=True)
    assert re.findall("<h3><bdi>(.*?)<", text_of(later)) == ["Ada"]


def test_a_preview_stores_nothing_and_a_name_is_not_added_twice(api):
    teacher = api("teacher")
    path, _ = class_with_cards(teacher, "Ada")
    answer = teacher.post(f"{path}roster/?preview=true", b"Ada\nBob").json()
    assert answer["added"] == [{"name": "Bob", "username": None, "key": None, "link": None}]
    assert [each["row"] for each in answer["errors"]] == [1]
    assert members(teacher, path) == [("teacher", "teacher"), ("Ada", "pupil")]


def test_names_sent_as_json_are_refused_rather_than_taken_with_their_brackets(api):
    teacher = api("teacher")
    path, _ = class_with_cards(teacher, "Ada")
    for body in ["Bo", "Cy"], {"names": "Bo"}, [{"name": "Bo"}]:
        assert "not as JSON" in teacher.post(f"{path}roster/", body).json()["detail"]
    assert members(teacher, path) == [("teacher", "teacher"), ("Ada", "pupil")]


def test_the_page_of_clubs_leads_to_classes(api):
    assert "/classes/new/" in text_of(browser("teacher").get("/clubs/"))
    path, _ = class_with_cards(api("teacher"), "Ada")
    assert path in text_of(browser("teacher").get("/clubs/"))
    assert path not in text_of(browser("stranger").get("/clubs/"))


def test_only_teachers_manage_a_class(api):
    path, [card] = class_with_cards(api("teacher"), "Ada")
    pupil, own = logged_in(api().http, card), f"{path}members/{card['username']}/"
    calls = [("GET", f"{path}members/"), ("PATCH", path), ("DELETE", path), ("DELETE", own)]
    calls += [("POST", f"{path}{part}/") for part in ("roster", "members", "accounts")]
    calls += [("GET", f"{path}{part}/") for part in ("cards", "accounts")]
    calls += [("GET", f"{own}key/"), ("POST", f"{own}key/"), ("PATCH", own)]
    for caller, status in (api(), 404), (api("stranger"), 404), (pupil, 403):
        assert {caller.request(*call, {}).status_code for call in calls} == {status}
    reader = api("teacher", ["read"])
    assert reader.get(f"{own}key/").status_code == reader.get(f"{path}cards/").status_code == 403
    assert api("teacher").all(f"{path}cards/") == [card]
    assert pupil.get(path).json()["code"] is None
    assert pupil.post("clubs/", {"name": "Mine", "kind": "class"}).status_code == 403


def test_the_limits_are_stated_and_nothing_is_stored_past_them(api, monkeypatch, settings):
    teacher = api("teacher")
    path, _ = class_with_cards(teacher, "Ada")
    crowd = "\n".join(f"Child {number}" for number in range(200)).encode()
    full = teacher.post(f"{path}roster/", crowd)
    assert refusal(full) == (409, "class_full")
    assert "200" in full.json()["detail"]
    monkeypatch.setattr(allowances, "PUPILS_OF_A_TEACHER", 2)
    monkeypatch.setattr(allowances, "CLASSES_OF_A_TEACHER", 2)
    class_with_cards(teacher, "Bob")
    assert refusal(teacher.post(f"{path}roster/", b"Cy")) == (409, "too_many_pupils")
    another = {"name": "Third", "kind": "class"}
    assert refusal(teacher.post("clubs/", another)) == (409, "too_many_classes")
    assert User.objects.pupils().count() == 2
    settings.CLASSES = "staff"
    assert refusal(api("other").post("clubs/", another)) == (403, "staff_only")
    assert browser("other").get("/classes/new/").status_code == 403
    assert browser("other", is_staff=True).get("/classes/new/").status_code == 200


def test_every_change_on_a_teachers_pages_counts_towards_the_limit(api, clock, settings):
    settings.RATE_LIMITS = True
    path, [card] = class_with_cards(api("teacher"), "Ada")
    page, pupil = browser("teacher"), f"pupils/{card['username']}/"
    teacher_id = User.objects.get(username="teacher").pk
    with suppress(RateLimitedError):
        for _try in range(1000):
            Limit.CLUB_CHANGES.spend(teacher_id)
    for part in (pupil, f"{pupil}remove/", "settings/", "archive/", "reopen/", "move-in/"):
        assert page.post(f"/{path}{part}").status_code == 429, part
    assert page.get(f"/{path}").status_code == 200


@pytest.mark.parametrize(
    ("language", "name", "given_away"),
    [
        ("en", "RÓBIN Wrenfield", "robin|wren"),
        ("en", "Bo Li", "bo|li"),
        ("de", "Lowe Bar", "löwe|bär"),
        ("zh-hans", "马虎", "马|虎"),
    ],
)
def test_a_username_holds_no_part_of_the_name(language, name, given_away):
    with translation.override(language):
        made_up = usernames.make_up([name] * 200)
    assert len({each.rpartition("-")[0] for each in made_up}) == 200
    assert [each for each in made_up if re.search(given_away, each.lower())] == []
    assert clean_username(made_up[0]) == made_up[0]


def test_usernames_stay_unique_when_the_short_ones_are_taken(monkeypatch):
    monkeypatch.setattr(usernames, "all_friendly_names", lambda: {"keen-otter"})
    taken = [f"keen-otter-{number}" for number in range(10, 100)]
    User.objects.bulk_create(User(username=each, name_key=each) for each in taken)
    assert re.fullmatch(r"keen-otter-\d{3}", usernames.make_up(["Ada"])[0])


def test_a_corrected_name_is_not_given_away_either(api):
    teacher = api("teacher")
    path, [card] = class_with_cards(teacher, "Ada")
    animal = card["username"].split("-")[1]
    own = f"{path}members/{card['username']}/"
    changed = teacher.request("PATCH", own, {"name": animal.title()}).json()
    assert changed["name"] == animal.title()
    assert animal not in changed["username"]
    assert logged_in(api().http, card).name == changed["username"]


def test_a_class_outlives_one_teacher_and_goes_with_the_last(api):
    first, second = api("first"), api("second")
    path, _ = class_with_cards(first, "Zephyrine")
    assert refusal(first.request("DELETE", f"{path}members/first/")) == (409, "last_teacher")
    page = browser("first").post(f"/{path}teachers/", {"username": "sec\0ond"}, follow=True)
    assert "No account of that name" in text_of(page)
    assert first.post(f"{path}members/", {"username": "SECOND"}).status_code == 201
    assert first.request("DELETE", f"{path}members/second/").status_code == 204
    assert second.get(path).status_code == 404
    first.post(f"{path}members/", {"username": "second"})
    assert "Year 4 Maple" not in warnings_before_deleting("first")
    delete_account(User.objects.get(username="first"))
    assert members(second, path) == [("Zephyrine", "pupil"), ("second", "teacher")]
    assert "Year 4 Maple" in warnings_before_deleting("second")
    delete_account(User.objects.get(username="second"))
    assert not re.search("Zephyrine|Maple", everything_stored())


@pytest.mark.parametrize(("choice", "status"), [("action", 200), ("formaction", 404)])
def test_an_added_teacher_is_told_until_they_stay_or_leave(api, choice, status):
    path, _ = class_with_cards(api("first"), "Ada")
    first, second, told = browser("first"), browser("second"), "You have been added to"
    added = first.post(f"/{path}teachers/", {"username": "second"}, follow=True)
    assert "finds it on their home page" in text_of(added)
    assert told not in text_of(first.get("/"))
    assert told in text_of(second.get("/classes/"))
    second.post(re.search(f' {choice}="(/{path}.*?)"', text_of(second.get("/")))[1])
    assert told not in text_of(second.get("/"))
    assert api("second").get(path).status_code == status


def test_a_class_is_not_left_to_a_banned_teacher(api):
    first, _ = api("first"), api("banned")
    path, _ = class_with_cards(first, "Zephyrine")
    first.post(f"{path}members/", {"username": "banned"})
    User.objects.filter(username="banned").update(is_active=False)
    assert refusal(first.request("DELETE", f"{path}members/first/")) == (409, "last_teacher")
    assert "Year 4 Maple" in warnings_before_deleting("first")
    delete_account(User.objects.get(username="first"))
    assert not re.search("Zephyrine|Maple", everything_stored())


def test_archiving_logs_pupils_out_even_if_it_is_cut_short(api, monkeypatch):
    _, [card] = class_with_cards(api("teacher"), "Ada")
    pupil, tablet = logged_in(api().http, card), Client()
    tablet.post("/card/", {"key": card["key"]})
    assert tablet.get("/api/v1/me/").status_code == 200
    monkeypatch.setattr(classes.events, "not_over", Mock(side_effect=SystemExit))
    with pytest.raises(SystemExit):
        classes.archive(Club.objects.get())
    assert pupil.get("me/").status_code == tablet.get("/api/v1/me/").status_code == 401


def test_an_archived_class_is_read_only_until_it_is_reopened(api):
    teacher = api("teacher")
    path, [card] = class_with_cards(teacher, "Ada")
    pupil = logged_in(api().http, card)
    assert teacher.request("PATCH", path, {"archived": True}).json()["archived"]
    assert pupil.get("me/").status_code == 401
    assert refusal(api().post("pupils/login/", {"key": card["key"]})) == (403, "archived")
    assert refusal(teacher.post(f"{path}roster/", b"Bob")) == (409, "archived")
    page = browser("teacher")
    refused = page.post(f"/{path}pupils/{pupil.name}/card/", follow=True)
    assert "Reopen it to change anything" in text_of(refused)
    page.post(f"/{path}reopen/")
    assert logged_in(api().http, card).id == pupil.id


def test_removing_a_pupil_or_deleting_the_class_leaves_nothing_of_them(api):
    teacher = api("teacher")
    path, cards = class_with_cards(teacher, "Zephyrine", "Ignatius", "Quillon")
    first, second, third = (logged_in(api().http, card) for card in cards)
    first.deal(second, third, deck=None)
    public = teacher.open()
    assert teacher.request("DELETE", f"{path}members/{first.name}/").status_code == 204
    assert not re.search(f"Zephyrine|{first.name}", everything_stored())
    page = browser("teacher")
    page.post(f"/{path}delete/")
    assert teacher.get(path).status_code == 200
    page.post(f"/{path}delete/", {"understood": "on"})
    traces = ["Ignatius", "Quillon", second.name, third.name, path.split("/")[1]]
    assert not re.search("|".join(traces), everything_stored())
    assert [game.id for game in Game.objects.all()] == [public]


def test_a_large_class_is_gone_at_once_and_the_sweep_erases_the_rest(api, clock, monkeypatch):
    monkeypatch.setattr(erasing, "STEPS_AT_ONCE", 2)
    teacher = api("teacher")
    kept, _ = class_with_cards(teacher, "Ada")
    teacher.request("PATCH", kept, {"archived": True})
    path, cards = class_with_cards(teacher, "Ignatius", "Quillon", "Zephyrine")
    first, _, last = (logged_in(api().http, card) for card in cards)
    first.deal(last, deck=None)
    assert teacher.request("DELETE", path).status_code == 204
    assert "Zephyrine" in everything_stored()
    assert [f"clubs/{each['id']}/" for each in teacher.all("clubs/")] == [kept]
    assert (teacher.get(path).status_code, last.get("me/").status_code) == (404, 401)
    assert api().post("pupils/login/", {"key": cards[-1]["key"]}).status_code == 401
    clock.shift(11)
    for _run in range(4):
        tasks.erase_deleted_classes()
    assert not re.search(f"Zephyrine|{last.name}|{path.split('/')[1]}", everything_stored())
    assert members(teacher, kept) == [("teacher", "teacher"), ("Ada", "pupil")]


def test_a_request_that_waited_for_the_lock_does_not_bring_a_deleted_class_back(api, monkeypatch):
    monkeypatch.setattr(erasing, "STEPS_AT_ONCE", 0)
    teacher = api("teacher")
    path, _ = class_with_cards(teacher, "Ada")
    club, user = Club.objects.get(), User.objects.get(username="teacher")
    teacher.request("DELETE", path)
    with pytest.raises(Http404):
        classes.reopen(club)
    with pytest.raises(Http404):
        classes.add_teacher(club, user, "teacher")


def test_a_roster_is_taken_from_a_browser_that_sends_the_csrf_header(api):
    path, _ = class_with_cards(api("teacher"), "Ada")
    page = Client(enforce_csrf_checks=True)
    page.force_login(User.objects.get(username="teacher"))
    token = page.get(f"/{path}settings/").cookies[settings.CSRF_COOKIE_NAME].value
    send = partial(page.post, f"/api/v1/{path}roster/", "name\nBo", content_type="text/csv")
    assert send().status_code == 403
    assert send(headers={"X-CSRFToken": token}).json()["added"][0]["name"] == "Bo"


def test_a_move_that_is_cut_short_leaves_the_other_accounts_to_be_moved_again(api, monkeypatch):
    browser("staff", is_staff=True, is_superuser=True).post("/accounts/bulk/", {"names": "Al\nBo"})
    class_with_cards(api("staff"), "Ada")
    staff = User.objects.get(username="staff")
    monkeypatch.setattr(moving_in.privacy, "withdraw_from_public", Mock(side_effect=SystemExit))
    first, second = (user.username for user in moving_in.movable_by(staff))
    with pytest.raises(SystemExit):
        moving_in.move(Club.objects.get(), staff, [first, second])
    assert [user.username for user in moving_in.movable_by(staff)] == [second]


def test_staff_move_in_only_accounts_that_they_made(api):
    staff = browser("staff", is_staff=True)
    User.objects.get(username="staff").user_permissions.add(
        Permission.objects.get(codename="add_user")
    )
    staff.post("/accounts/bulk/", {"names": "Zephyrine Quill"})
    token, session, teacher = api("Zephyrine.Quill"), browser("Zephyrine.Quill"), api("staff")
    api("stranger")
    path, _ = class_with_cards(teacher, "Ada")
    both = {"usernames": ["Zephyrine.Quill", "stranger"]}
    assert refusal(teacher.post(f"{path}accounts/", both)) == (403, "not_movable")
    assert "Zephyrine.Quill" in text_of(staff.get(f"/{path}move-in/"))
    assert [each["username"] for each in teacher.all(f"{path}accounts/")] == ["Zephyrine.Quill"]
    [card] = teacher.post(f"{path}accounts/", {"usernames": ["zephyrine.quill"]}).json()["added"]
    assert card["name"] == "Zephyrine.Quill"
    assert logged_in(api().http, card).id == token.id
    assert token.get("me/").status_code == session.get("/api/v1/me/").status_code == 401
    assert everything_stored().lower().count("zephyrine") == 1


def test_a_superuser_moves_in_accounts_that_the_command_made(api, monkeypatch):
    monkeypatch.setattr(adduser, "prepare_database", lambda: None)
    call_command("adduser", "host", "--admin")
    call_command("adduser", "Zephyrine")
    host, _ = api("host"), api("stranger")
    path, _ = class_with_cards(host, "Ada")
    for name in "stranger", "host":
        assert refusal(host.post(f"{path}accounts/", {"usernames": [name]})) == (403, "not_movable")
    [card] = host.post(f"{path}accounts/", {"usernames": ["Zephyrine"]}).json()["added"]
    assert card["name"] == "Zephyrine"
    assert everything_stored().lower().count("zephyrine") == 1


def test_another_account_can_be_moved_for_a_week_after_its_password_is_reset(api):
    staff, _ = browser("staff", is_staff=True, is_superuser=True), api("Zephyrine")
    path, _ = class_with_cards(api("staff"), "Ada")
    page = text_of(staff.get(f"/{path}move-in/"))
    assert "Zephyrine" not in page
    staff.post(re.search(r'href="(\S*)">Reset', page)[1], {"names": "Zephyrine", "reset": "on"})
    assert "Zephyrine" in text_of(staff.get(f"/{path}move-in/"))
    LogEntry.objects.update(action_time=F("action_time") - timedelta(days=7))
    assert "Zephyrine" not in text_of(staff.get(f"/{path}move-in/"))


def test_a_teachers_download_holds_their_classes_and_no_key(api):
    _, [card] = class_with_cards(api("teacher"), "Ada")
    download = b"".join(browser("teacher").get("/accounts/data/").streaming_content)
    [club] = json.loads(ZipFile(io.BytesIO(download)).read("clubs.json"))
    assert club["members"][1] == {"name": "Ada", "role": "pupil", "username": card["username"]}
