import pytest

from accounts.bans import ban
from accounts.data import delete_account
from accounts.models import User
from games.models import Ruleset
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.clubs import Clubhouse
from tests.support.events import Desk
from tests.support.inprocess import browser
from tests.support.seasons import League, ok
from tests.support.series import TONIGHT, Repeating, desk_of
from tournaments.models import Tournament
from tournaments.repeats.copying import next_name

pytestmark = pytest.mark.usefixtures("clock")


def again(desk, **body):
    return desk_of(desk, ok(desk.post("again/", body), 201)["id"])


def test_every_setting_is_kept_even_if_the_ruleset_is_gone(api):
    league = League(api("org"))
    slug = ok(league.organiser.post("rulesets/", {"name": "Mine", "rules": {}}), 201)["slug"]
    desk = league.desk(
        "AB",
        name="Night #9",
        description="Bring cards",
        ruleset=slug,
        final=4,
        table_size=3,
        game_minutes=7,
        automatic=True,
        check_in_minutes=20,
        max_entries=9,
        guests=False,
        private=True,
        pause_seconds=40,
        starts_at="2031-03-25T19:30+01:00",
        time_zone="Europe/Paris",
    )
    Ruleset.objects.get(slug=slug).delete()
    old, new = desk.event, again(desk).event
    assert {name for name in old if old[name] != new[name]} == {"id", "code", "name", "starts_at"}
    assert (new["name"], new["starts_at"]) == ("Night #10", "2031-04-01T17:30:00.000Z")
    assert desk_of(desk, new["id"]).ids == {}
    assert Tournament.objects.get(pk=new["id"]).keys == Tournament.objects.get(pk=desk.id).keys


@pytest.mark.parametrize(
    ("name", "following"),
    [("Cup #09 (B)", "Cup #10 (B)"), ("Under 12", "Under 12"), ("x" * 78 + "#9", "x" * 78 + "#9")],
)
def test_only_a_marked_number_counts_on(name, following):
    assert next_name(name) == following


def test_the_start_is_the_next_such_weekday_unless_one_is_given(new_desk, clock):
    desk = new_desk(starts_at=TONIGHT, check_in_minutes=5)
    clock.shift(20 * 24 * 3600)
    assert again(desk).event["starts_at"] == "2031-03-25T19:00:00.000Z"
    assert again(desk, starts_at="2031-05-01").event["starts_at"] == "2031-05-01T00:00:00.000Z"
    assert again(again(desk, starts_at=None)).event["starts_at"] is None
    assert "still to come" in ok(desk.post("again/", {"starts_at": TONIGHT}), 400)["detail"]
    assert Tournament.objects.count() == 5


def test_a_copy_of_an_event_that_repeats_is_an_extra_one(api):
    weekly = Repeating(api("org"), name="Night #1")
    weekly.post("cancel/")
    assert "Run it again" in text_of(browser("org").get(f"/{weekly.path}"))
    extra = again(weekly).event
    assert (extra["name"], extra["repeat"], extra["starts_at"]) == ("Night #1", None, None)


def test_entries_come_in_their_order_without_those_who_have_gone(api):
    club = Clubhouse("org", "ada", "removed", "banned", "deleted", "blocker")
    desk = club.event("Z")
    desk.seat(*map(api, ("ada", "removed", "banned", "deleted", "blocker", "visitor")))
    for name in "YX":
        ok(desk.post("entries/", {"name": name}), 201)
    desk.withdraw("Y")
    desk.start()
    desk.post("finish/")
    club.remove("removed")
    ban(User.objects.get(username="banned"))
    delete_account(User.objects.get(username="deleted"))
    api("blocker").request("PUT", "users/org/block/")

    old = {entry["name"]: entry for entry in desk.all("entries/")}
    new = again(desk, entries=True).all("entries/")
    assert [entry["name"] for entry in new] == ["Z", "ada", "visitor", "X"]
    assert all(entry["player_id"] == old[entry["name"]]["player_id"] for entry in new)
    assert new[0]["link"].split("/")[-2] not in old["Z"]["link"]


def test_a_closed_season_gives_way_to_the_current_one(api):
    league = League(api("org"))
    desk = league.night({"A": 2, "B": 1})
    league.change(closed=True)
    assert again(desk).event["season"] is None
    autumn = League(league.organiser, league.club)
    assert again(desk).event["season"] == autumn.id


def test_a_helper_at_one_event_cannot_make_the_club_another(api):
    desk, alone = Clubhouse("org").event(), Desk(api("org"))
    helper = api("helper")
    for each in desk, alone:
        browser("org").post(f"/{each.path}desk/organisers/", {"username": "helper"})
    assert helper.post(f"{desk.path}again/").status_code == 403
    assert "Run it again" not in text_of(browser("helper").get(f"/{desk.path}desk/settings/"))
    made = ok(helper.post(f"{alone.path}again/"), 201)
    assert made["owner"] == "helper"
    assert api("org").get(f"tournaments/{made['id']}/log/").status_code == 200


def test_a_copy_of_a_classs_event_is_the_classs_too(api):
    club = a_class()
    desk = Desk(api("teacher"), club=club.id, usernames=["keen-otter"])
    copied = again(desk, entries=True)
    assert list(copied.ids) == ["keen-otter"]
    assert api("stranger").get(copied.path).status_code == 404
