"""Members come into a club's event by a tick, or from a roster."""

import io
import json
import re
import zipfile
from urllib.parse import urlencode

import pytest

from accounts.data import archive
from accounts.models import User
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.clubs import Clubhouse
from tests.support.events import Desk
from tests.support.inprocess import browser, caller
from tests.support.seasons import League
from tournaments.clubs.models import Member
from tournaments.roster.likeness import spellings

pytestmark = pytest.mark.django_db
ok = Desk.ok


@pytest.fixture
def club():
    return Clubhouse("org", "ada_king", "BoLind", "cy")


def roster(desk, text, status=200, **query):
    address = f"{desk.path}roster/?{urlencode(query, doseq=True)}"
    return ok(desk.caller.post(address, text.encode()), status)


def suggestions(desk, *names):
    found = roster(desk, "\n".join(f'"{name}"' for name in ("name", *names)), preview="true")
    return {each["name"]: (each["suggested"], each["candidates"]) for each in found["matches"]}


def accounts(desk):
    """By each entry's name, whether it has an account."""
    return {entry["name"]: entry["user_id"] is not None for entry in desk.all("entries/")}


def to_tick(desk, by=None):
    return {each.pop("username"): each for each in (by or desk.caller).all(f"{desk.path}members/")}


def test_ticked_members_are_entered_once_and_a_withdrawal_stands(club):
    desk, organiser = club.event(max_entries=2), browser("org")
    page = f"/{desk.path}desk/members/"
    assert "Tick at least one name." in text_of(organiser.post(page))
    told = organiser.post(page, {"usernames": ["cy", "ADA_KING", "BoLind", "cy"]}, follow=True)
    assert "Added: 3. On the waiting list: 1." in text_of(told)
    ok(caller("cy").post(f"{desk.path}entries/{desk.ids['cy']}/withdraw/"))
    assert list(to_tick(desk)) == ["org"]
    added = ok(desk.post("members/", {"usernames": ["cy", "org"]}), 201)["added"]
    assert [(each["name"], each["by_organiser"]) for each in added] == [("org", False)]
    assert desk.statuses["cy"] == "withdrawn"


def test_nobody_but_a_member_is_entered_by_username(club):
    desk, plain = club.event(), Desk(club.founder)
    caller("stranger")
    for name in ("stranger", "nobody"):
        fault = ok(desk.post("entries/", {"username": name}), 400)
        assert (fault["code"], f"no member called “{name}”" in fault["detail"]) == (
            "not_a_member",
            True,
        )
    ok(desk.post("members/", {"usernames": ["cy", "stranger"]}), 400)
    assert desk.ids == {}
    assert "Only a club’s" in ok(plain.post("entries/", {"username": "cy"}), 400)["detail"]
    ok(caller("cy").post(f"{desk.path}entries/", {"username": "BoLind"}), 403)


def test_those_who_came_last_time_played_in_the_latest_event_that_was_held(club):
    last = club.event("V", usernames=["ada_king", "BoLind", "cy"], rounds=1, table_size=4)
    last.start()
    scores = {last.ids["BoLind"]: None}
    [table] = last.round["tables"]
    ok(last.result(table, *(scores.get(entry, 3) for entry in table["entries"])))
    club.event(usernames=["org", "cy"]).start()
    came = [name for name, each in to_tick(club.event()).items() if each["came_last_time"]]
    assert came == ["ada_king", "cy"]


@pytest.mark.long
@pytest.mark.parametrize("kind", ["swiss", "time_trial"])
def test_more_than_a_thousand_members_can_be_ticked_with_a_few_queries(
    club, django_assert_max_num_queries, kind
):
    names = [f"m{number}" for number in range(1100)]
    users = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
    Member.objects.bulk_create(Member(club_id=club.id, user=user, role="member") for user in users)
    desk, organiser = club.event(format=kind, venue="online"), browser("org")
    with django_assert_max_num_queries(70):
        assert organiser.get(f"/{desk.path}desk/members/").text.count('name="usernames"') == 1104
        assert organiser.post(f"/{desk.path}desk/members/", {"usernames": names}).status_code == 302
    assert list(to_tick(desk)) == ["ada_king", "BoLind", "cy", "org"]


def test_a_member_who_was_entered_sees_it_at_home_however_far_off_and_can_withdraw(club):
    desk = club.event(name="Far off", usernames=["cy"])
    club.event(), club.event()
    cy = browser("cy")
    home = text_of(cy.get("/"))
    assert "an organiser entered you" in home
    assert "An organiser entered you." in text_of(cy.get(f"/{desk.path}"))
    cy.post(re.search(r'action="([^"]*/withdraw/)"', home)[1])
    assert desk.statuses == {"cy": "withdrawn"}
    assert "Far off" not in text_of(cy.get("/"))


def test_an_organiser_who_was_appointed_later_runs_the_event_until_they_step_down(club):
    desk = club.event(rounds=1)
    ok(club.set_role("cy", "organiser"))
    desk.caller = caller("cy")
    ok(desk.post("members/", {"usernames": ["org"]}), 201)
    roster(desk, "Ada King", match="true")
    ok(desk.result(desk.start()[0], 3, 1))
    assert desk.event["status"] == "finished"
    ok(club.set_role("cy", "member"))
    ok(desk.caller.get(f"{desk.path}members/"), 403)


def test_a_teacher_ticks_pupils_on_the_same_page():
    desk = Desk(caller("teacher"), club=a_class({"keen-otter": "Kim Otter"}).id)
    page = f"/{desk.path}desk/members/"
    assert "Kim Otter" in text_of(browser("teacher").get(page))
    browser("teacher").post(page, {"usernames": "keen-otter"})
    assert list(desk.ids) == ["keen-otter"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("KING, Áda", "ada_king", True),
        ("Łucja Żak", "lucja.zak", True),
        ("Søren O’Neil-Weiß", "SorenONeilWeiss", True),
        ("Jörg Müller", "joerg_mueller", True),
        ("Jo\u0308rg Mu\u0308ller", "jorg_muller", True),
        ("Ελένη, Νίκου", "νικου_ελενη", True),
        ("张 伟", "张伟", True),
        ("张伟", "章伟", False),
        ("राम", "रमा", False),
        ("Lee Martin", "Martin Lee", False),
        ("Ada King", "ada_king2", False),
        ("🙂", "__", False),
    ],
)
def test_which_spellings_are_one_name(one, other, same):
    assert bool(spellings(one) & spellings(other)) == same


def test_a_roster_enters_no_member_until_the_organiser_says_so(club):
    desk = club.event()
    answer = roster(desk, "Ada King\nVisitor")
    assert answer["matches"] == [
        {
            "row": 1,
            "name": "Ada King",
            "candidates": ["ada_king"],
            "suggested": "ada_king",
            "username": None,
        }
    ]
    assert accounts(desk) == {"Ada King": False, "Visitor": False}
    assert roster(Desk(club.founder), "Ada King").keys() == {"added", "errors", "notes"}


def test_rows_are_confirmed_and_refused_one_by_one_and_keep_their_order(club):
    desk, text = club.event(), "Visitor\nAda King\nBo Lind\nCyril Novak"
    asked = {"match": "true", "member": ["3:", "4:CY"]}
    previewed = roster(desk, text, preview="true", **asked)
    assert desk.ids == {}
    assert roster(desk, text, **asked) == previewed
    expected = [("Visitor", False), ("ada_king", True), ("Bo Lind", False), ("cy", True)]
    assert list(accounts(desk).items()) == expected


def test_a_member_who_is_entered_already_is_left_out_and_members_leave_an_event_public(club):
    desk = club.event(usernames=["ada_king"])
    answer = roster(desk, "Ada King\nBo Lind", match="true")
    assert answer["added"] == ["Bo Lind"]
    assert answer["errors"] == [{"row": 1, "detail": "ada_king is entered already."}]
    assert desk.event["private"] is False


def test_a_name_that_is_in_doubt_is_never_guessed(club):
    ok(club.join(caller("Ada.King")), 201)
    desk = club.event()
    assert suggestions(desk, "Ada King", "Lind Bo") == {
        "Ada King": (None, ["Ada.King", "ada_king"]),
        "Lind Bo": (None, ["BoLind"]),
    }
    assert set(map(str, suggestions(desk, "Bo Lind", "Lind, Bo").values())) == {
        "(None, ['BoLind'])"
    }
    roster(desk, "name,age\nAda King,30\nBo Lind,9\nBo Lind,41", match="true")
    assert accounts(desk) == {"Ada King": False, "Bo Lind": False, "Bo Lind (2)": False}


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ("1:stranger", "no member called"),
        (["1:cy", "2:cy"], "duplicate of row 1"),
        ("9:cy", "Row 9"),
        ("cy", "3:ada"),
        (["1:cy", "1:"], "each row once"),
    ],
)
def test_a_bad_answer_names_its_cause_and_enters_nobody(club, member, cause):
    desk = club.event()
    caller("stranger")
    assert cause in str(roster(desk, "Ada King\nVisitor", 400, member=member))
    assert desk.ids == {}


def test_the_club_learns_a_name_shows_it_only_to_organisers_and_forgets_it_if_refused(club):
    roster(club.event(), "Cyril Novák", member="1:cy")
    desk = club.event()
    assert suggestions(desk, "NOVAK, Cyril") == {"NOVAK, Cyril": ("cy", ["cy"])}
    assert to_tick(desk)["cy"]["name"] == "Cyril Novák"
    browser("org").post(f"/{desk.path}desk/organisers/", {"username": "BoLind"})
    assert to_tick(desk, caller("BoLind"))["cy"]["name"] == "cy"
    assert "Cyril" not in str(caller("BoLind").all(f"{club.path}members/"))
    with zipfile.ZipFile(io.BytesIO(b"".join(archive(User.objects.get(username="cy"))))) as files:
        assert json.loads(files.read("clubs.json"))[0]["known_as"] == "Cyril Novák"
    roster(desk, "Cyril Novak", member="1:")
    assert suggestions(club.event(), "Cyril Novak") == {}


def test_a_helper_from_outside_is_not_told_who_is_in_a_club_for_members_only():
    desk, helper = Clubhouse("org", "ada_king", private=True).event(), caller("helper")
    browser("org").post(f"/{desk.path}desk/organisers/", {"username": "helper"})
    desk.caller = helper
    assert (to_tick(desk), suggestions(desk, "Ada King")) == ({}, {})
    for name in ("ada_king", "nobody"):
        assert ok(desk.post("members/", {"usernames": [name]}), 403)["code"] == "not_member"
        assert ok(desk.post("entries/", {"username": name}), 403)["code"] == "not_member"


def test_a_name_that_a_season_tied_to_an_account_is_suggested_and_a_refusal_unties_it():
    league = League(caller("org"))
    ada = league.member("xx42")
    league.night({"Ada King": 2, "Bo": 1})
    ok(league.move("merge", league.player("Ada King"), username="xx42"))
    desk = league.desk()
    assert suggestions(desk, "King, Ada") == {"King, Ada": ("xx42", ["xx42"])}
    roster(desk, "Ada King", member="1:")
    assert desk.all("entries/")[0]["player_id"] != f"u{ada.id}"
    assert suggestions(league.desk(), "Ada King") == {"Ada King": (None, ["xx42"])}


def test_the_page_keeps_answers_beside_a_fault_and_drops_those_for_other_names(club):
    desk, organiser = club.event(), browser("org")
    page, sent = f"/{desk.path}desk/roster/", {"names": "name,other\nAda King,Cy\nVisitor,Dee"}
    ada, visitor = dict.fromkeys(
        re.findall(r'name="(member-[\d-]+)"', organiser.post(page, sent).text)
    )
    sent |= {ada: "", visitor: "nobody", "confirmed": ""}
    refused = text_of(organiser.post(page, sent))
    assert 'value="nobody"' in refused
    assert 'value="ada_king">' in refused
    assert desk.ids == {}
    organiser.post(f"{page}?column=2", sent | {ada: "ada_king"})
    assert accounts(desk) == {"Cy": False, "Dee": False}


def test_a_column_of_dates_is_not_taken_for_names_in_silence(club):
    answer = roster(club.event(), "Joined\n2024-01-15\n2024-03-22", preview="true")
    assert [note["code"] for note in answer["notes"]] == ["no_letters"]
