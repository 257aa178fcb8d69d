import pytest
from django.contrib.auth.models import Permission

from accounts.chat.models import Decision, Report
from accounts.models import Scope, User
from games.play import sealing
from tests.support.clients import text_of
from tests.support.events import Desk
from tests.support.inprocess import browser

HI = {"text": "Hi"}


@pytest.fixture
def table(api, clock):
    """Bob has been rude at Ada's table."""
    ada, bob = api("ada"), api("bob")
    game = ada.deal(bob)
    chat = f"games/{game}/chat/"
    ada.post(chat, {"text": "Before"})
    rude = bob.post(chat, {"text": "<i>Rude</i>"}).json()["id"]
    ada.post(chat, {"text": "After"})
    return ada, bob, game, chat, rude


@pytest.fixture
def staff(db):
    return browser("root", is_staff=True, is_superuser=True)


def reported(reporter, message):
    body = {"username": "bob", "reason": "An insult", "message": message}
    return f"/reports/{Desk.ok(reporter.post('reports/', body), 201)['id']}/"


def texts(caller, chat):
    return [each["text"] for each in caller.all(chat)]


def test_the_queue_shows_a_report_in_its_context_to_staff_alone(table, staff):
    ada, _, game, _, rude = table
    address = reported(ada, rude)
    page = staff.get("/reports/").text
    for part in ("An insult", "Before", "<mark><bdi>&lt;i&gt;Rude", "After", f"/games/{game}/"):
        assert part in page
    for other in (browser("ada"), browser("clerk", is_staff=True)):
        answers = other.get("/reports/"), other.get("/reports/log/")
        assert {each.status_code for each in answers} == {403}
        assert other.post(address, {"measure": "ban"}).status_code == 403


def test_a_seal_binds_staff_too(table, staff):
    ada, _, game, chat, rude = table
    sealing.seal(game)
    reported(ada, rude)
    ada.request("DELETE", f"{chat}{rude}/")
    for address in ("/reports/", "/reports/log/"):
        assert "Rude" not in text_of(staff.get(address))
    assert "once its game is published" in staff.get("/reports/").text
    sealing.unseal(game)
    assert "Rude" in staff.get("/reports/").text


def test_a_decision_closes_every_report_of_the_message_once(table, staff, api):
    ada, _, _, chat, rude = table
    addresses = [reported(each, rude) for each in (ada, api("wes"))]
    assert staff.post(addresses[0], {"measure": "nothing"}).status_code == 400
    staff.post(addresses[0], {"measure": "delete"})
    staff.post(addresses[1], {"measure": "ban"})
    assert "No reports are waiting." in staff.get("/reports/").text
    assert texts(ada, chat) == ["After", "Before"]
    assert list(Decision.objects.values_list("measure", "moderator__username")) == [
        ("delete", "root")
    ]
    assert "&lt;i&gt;Rude" in staff.get("/reports/log/").text


def test_a_decision_is_logged_even_if_the_host_had_deleted_the_message(table, staff):
    ada, _, _, chat, rude = table
    address = reported(ada, rude)
    ada.request("DELETE", f"{chat}{rude}/")
    staff.post(address, {"measure": "delete"})
    log = Decision.objects.order_by("id").values_list("measure", "moderator__username")
    assert list(log) == [("delete", "ada"), ("delete", "root")]


def test_a_dismissed_report_changes_nothing(table, staff):
    ada, bob, _, chat, rude = table
    staff.post(reported(ada, rude), {"measure": "dismiss"})
    assert (len(texts(ada, chat)), bob.post(chat, HI).status_code) == (3, 201)
    assert "Report dismissed" in staff.get("/reports/log/").text


def test_staff_mute_everywhere_for_a_time_and_can_lift_it(table, staff, clock):
    ada, bob, _, _, rude = table
    elsewhere = f"{Desk(ada).path}chat/"
    staff.post(reported(ada, rude), {"measure": "mute-24"})
    clock.shift(22.5 * 3600)
    refused = bob.post(elsewhere, {"preset": "hello"}).json()
    assert (refused["code"], "within 2 hours" in refused["detail"]) == ("muted", True)
    clock.shift(2 * 3600)
    again = Desk.ok(bob.post(elsewhere, HI), 201)["id"]
    staff.post(reported(ada, again), {"measure": "mute-720"})
    assert bob.post(elsewhere, HI).status_code == 403
    staff.post(f"/reports/log/{Decision.objects.mutes_in_force().get().pk}/lift/")
    assert bob.post(elsewhere, HI).status_code == 201


def test_a_ban_ends_the_players_game_and_hides_their_words(table, staff):
    ada, bob, game, chat, rude = table
    bob.post(chat, {"text": "More"})
    staff.post(reported(ada, rude), {"measure": "ban"})
    assert (bob.get("me/").status_code, texts(ada, chat)) == (401, ["After", "Before"])
    assert ada.view(game)["players"][1]["resigned"]
    assert "Banned" in staff.get("/reports/log/").text


def test_banning_needs_the_rights_that_it_needs_in_the_admin(table):
    ada, _, _, _, rude = table
    address, moderator = reported(ada, rude), browser("mo", is_staff=True)
    rights = User.objects.get(username="mo").user_permissions
    rights.add(Permission.objects.get(codename="change_report"))
    assert 'value="ban"' not in text_of(moderator.get("/reports/"))
    assert moderator.post(address, {"measure": "ban"}).status_code == 403
    rights.add(Permission.objects.get(codename="change_user"))
    assert 'value="ban"' in moderator.get("/reports/").text
    User.objects.filter(username="bob").update(is_staff=True)
    assert moderator.post(address, {"measure": "ban"}).status_code == 403


def test_staff_neither_see_nor_decide_their_own_case(table, staff, api):
    ada, _, _, _, rude = table
    address, accused = reported(ada, rude), browser("bob", is_staff=True, is_superuser=True)
    assert "No reports are waiting." in accused.get("/reports/").text
    assert api("bob").all("reports/") == []
    assert accused.post(address, {"measure": "dismiss"}).status_code == 404
    assert api("bob").post(f"{address[1:]}decision/", {"measure": "dismiss"}).status_code == 404
    staff.post(address, {"measure": "mute-24"})
    mute = Decision.objects.mutes_in_force().get()
    assert accused.post(f"/reports/log/{mute.pk}/lift/").status_code == 403


def test_a_program_works_through_the_queue(table, staff, api):
    ada, bob, game, chat, rude = table
    root, decision = api("root", [Scope.MODERATE]), f"{reported(ada, rude)[1:]}decision/"
    [case] = root.all("reports/")
    assert case.items() >= {"username": "bob", "reporter": "ada", "message": rude}.items()
    assert [each["text"] for each in case["messages"]] == ["Before", "<i>Rude</i>", "After"]
    for body in ({"measure": "mute"}, {"measure": "ban", "hours": 1}):
        assert [*root.post(decision, body).json()["fields"]] == ["hours"]
    assert root.post(decision, {"measure": "mute", "hours": 2}).status_code == 204
    assert (root.all("reports/"), bob.post(chat, HI).json()["code"]) == ([], "muted")
    mute, deletion = root.all("reports/log/")
    assert (mute["measure"], mute["moderator"], deletion["message"]["id"]) == ("mute", "root", rude)
    assert root.post(f"reports/log/{mute['id']}/lift/").status_code == 204
    assert bob.post(chat, HI).status_code == 201
    sealing.seal(game)
    assert "Rude" not in str(root.all("reports/log/"))


def test_a_token_of_staff_moderates_only_with_the_scope_for_it(staff, api):
    assert api("root", set(Scope) - {Scope.MODERATE}).get("reports/").status_code == 403


def test_a_host_mutes_at_their_own_table_only(table):
    ada, bob, _, chat, _ = table
    assert bob.request("PUT", f"{chat}mutes/ada/").status_code == 403
    assert ada.request("PUT", f"{chat}mutes/ada/").status_code == 409
    assert ada.request("PUT", f"{chat}mutes/%00/").status_code == 404
    assert ada.request("PUT", f"{chat}mutes/bob/").status_code == 204
    assert bob.post(chat, HI).json()["code"] == "muted"
    assert bob.post(f"games/{bob.open()}/chat/", HI).status_code == 201
    ada.request("DELETE", f"{chat}mutes/bob/")
    assert bob.post(chat, HI).status_code == 201


def test_an_organiser_mutes_and_deletes_in_their_event(table):
    ada, bob, _, _, elsewhere = table
    chat = f"{Desk(ada).path}chat/"
    said = bob.post(chat, HI).json()["id"]
    assert ada.request("DELETE", f"{chat}{elsewhere}/").status_code == 404
    assert ada.request("DELETE", f"{chat}{said}/").status_code == 204
    ada.request("PUT", f"{chat}mutes/bob/")
    assert (bob.post(chat, HI).json()["code"], texts(bob, chat)) == ("muted", [])


def test_a_messages_page_reports_it_and_lets_the_host_moderate(table):
    _, bob, game, chat, rude = table
    host, watcher, page = browser("ada"), browser("wes"), f"/reports/messages/game.{game}/{rude}/"
    assert "Mute in this chat" not in text_of(watcher.get(page))
    assert watcher.post(f"{page}moderate/", {"measure": "mute"}).status_code == 403
    thanks = text_of(watcher.post(page, {"reason": "Rude"}, follow=True))
    assert ("Thank you" in thanks, 'name="reason"' in thanks) == (True, False)
    assert Report.objects.get().message_id == rude
    assert "Lift the mute" in host.post(f"{page}moderate/", {"measure": "mute"}, follow=True).text
    assert bob.post(chat, HI).status_code == 403
    host.post(f"{page}moderate/", {"measure": "delete"})
    assert "&lt;i&gt;Rude" not in text_of(watcher.get(page))


def test_a_messages_id_alone_does_not_open_it(table):
    *_, rude = table
    assert browser("wes").get(f"/reports/messages/game.abcdefgh/{rude}/").status_code == 404


def test_a_profile_leads_to_a_report_of_the_player(table, staff):
    ada, page = browser("ada"), "/reports/players/bob/"
    assert page in ada.get(User(username="bob").get_absolute_url()).text
    assert "/reports/players/" not in text_of(ada.get(User(username="ada").get_absolute_url()))
    ada.post(page, {"reason": "His name"})
    assert all(part in staff.get("/reports/").text for part in ("His name", "&lt;i&gt;Rude"))


def test_a_bad_report_names_its_fault(table):
    ada, _, game, _, rude = table
    for changes, field in [
        ({"username": "nobody"}, "username"),
        ({"username": "ada"}, "username"),
        ({"reason": ""}, "reason"),
        ({"reason": "x" * 501}, "reason"),
        ({"message": rude + 1}, "message"),
        ({"message": 10**30}, "message"),
        ({"game": "abcdefgh"}, "game"),
    ]:
        answer = ada.post("reports/", {"username": "bob", "reason": "Rude"} | changes)
        assert (answer.status_code, [*answer.json()["fields"]]) == (400, [field])
    ada.post("reports/", {"username": "BOB", "reason": "Rude", "game": game})
    assert Report.objects.get().place == f"game.{game}"
