"""Online events in this process, with a clock that the test moves."""

import pytest
from django.test import Client

from accounts.models import User
from games.play import store
from games.play.write import Submission, write
from games.rules.commands import Claim, ReportLag
from games.rules.record import replay
from tests.support.cards import sets_in
from tests.support.clients import Caller
from tests.support.events import beat, games
from tests.support.inprocess import DjangoHttp, browser, everything_stored
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_rounds_tables_are_sealed_twins_until_it_ends_and_the_next_follows(online, wait, api):
    desk, a, b, c, d = online("ABCD", rated=True, private=True)
    desk.start()
    one, two = games(desk)
    assert (a.send(one, "leave")["code"], api("X").send(one, "join")["code"]) == (
        "seats_reserved",
    ) * 2
    wait(5)
    tables = [desk.caller.view(game)["table"] for game in (one, two)]
    assert tables[0] != tables[1]
    assert len(sets_in(tables[0])) == len(sets_in(tables[1]))
    beat(a, c, one)
    wait(1)
    assert (set(b.view(one)["table"]), a.get(f"games/{one}/record/").status_code) == ({"?"}, 409)
    beat(d, b, two)
    wait(1)
    record = api().record(one)
    assert (record["tournament"], record["rated"], record["house_rules"]) == (desk.id, True, False)
    assert [
        api().all(f"games/?tournament={desk.id}"),
        len(a.all(f"games/?tournament={desk.id}")),
    ] == [[], 1]
    desk.post("pause/")
    wait(60)
    assert len(desk.all("rounds/")) == 1
    desk.post("resume/")
    wait(1)
    assert desk.all("rounds/")[1]["tables"][0]["entries"] == [desk.ids["A"], desk.ids["D"]]


def test_who_does_not_come_is_absent_and_a_game_that_drags_on_ends(online, wait):
    desk, a, _, _, _, e, f = online("ABCDEF", rated=True, game_minutes=2)
    desk.start("AB", "CD", "EF")
    one, _, three = games(desk)
    wait(5)
    a.take_sets(one)
    wait(59)
    for player in (e, f):
        player.send(three, "join")
    wait(1)
    assert [table["finished"] for table in desk.all("rounds/")[0]["tables"]] == [True, True, False]
    wait(60)
    assert {name: points for _, name, points in desk.standings()} == dict(
        zip("ABCDEF", [1, 0, 0, 0, 0.5, 0.5], strict=True)
    )
    record = a.record(one)
    assert (record["rated"], len(list(replay(record)))) == (False, 3)


def test_a_tie_in_a_knockout_is_played_off_to_one_set(online, wait):
    desk, a, b = online("AB", format="knockout", ruleset="puzzle", game_minutes=1)
    desk.start()
    [game] = games(desk)
    for player in (a, b):
        player.send(game, "join")
    wait(5)
    wait(60)
    [playoff] = games(desk)
    wait(5)
    b.take_sets(playoff)
    wait(1)
    assert (playoff != game, desk.event["status"], desk.standings()[0][1]) == (
        True,
        "finished",
        "B",
    )


@pytest.mark.parametrize("seconds", [0, 5])
@pytest.mark.parametrize(
    ("method", "path"), [("DELETE", "rounds/1/"), ("POST", "cancel/"), ("DELETE", "")]
)
@pytest.mark.long
def test_games_are_called_off_with_their_round_or_event(online, wait, method, path, seconds):
    desk, a, _ = online("AB")
    desk.start()
    [game] = games(desk)
    wait(seconds)
    assert desk.caller.request(method, desk.path + path).status_code in (200, 204)
    assert a.record(game)["voided"]


def test_a_link_seats_a_name_and_deleting_the_event_erases_it(new_desk, wait):
    desk = new_desk(venue="online")
    desk.post("roster/", b"Zelda Smith\nBob\n")
    zelda, bob = (entry["link"].removeprefix("http://testserver") for entry in desk.all("entries/"))
    desk.start()
    phone, account = Client(), browser("robert")
    assert "Zelda Smith" in phone.get(zelda).text
    phone.post(zelda)
    account.post(bob)
    assert "belongs to an account" in Client().post(bob).text
    wait(5)
    [game] = games(desk)
    beat(Caller(DjangoHttp(phone)), Caller(DjangoHttp(account)), game)
    assert desk.standings()[0] == (1, "Zelda Smith", 1)
    desk.caller.request("DELETE", desk.path)
    assert "zelda" not in everything_stored().lower()


def test_playing_needs_the_browser_or_compete_and_perhaps_an_account(new_desk, api, client):
    desk = new_desk(venue="online", guests=False)
    script = api("script", scopes=["read", "play"])
    assert script.post(f"{desk.path}entries/", {}).json()["code"] == "missing_scope"
    assert "for registered players" in client.post(f"/{desk.path}enter/", follow=True).text
    assert desk.statuses == {}


def test_in_an_arena_one_may_pause_and_a_game_unfinished_at_the_end_does_not_count(online, wait):
    desk, a, b = online("AB", format="arena", minutes=2)
    desk.post("rounds/")
    for _ in range(3):
        wait(5)
        beat(a, b, games(desk)[0])
        if len(desk.all("rounds/")) == 2:
            b.post(f"{desk.path}entries/{desk.ids['B']}/pause/")
            wait(10)
            assert len(desk.all("rounds/")) == 2
            desk.seat(b)
        wait(5)
    wait(5)
    [late] = games(desk)
    for player in (a, b):
        player.send(late, "join")
    wait(80)
    beat(b, a, late)
    wait(1)
    assert (desk.event["status"], desk.standings()) == ("finished", [(1, "A", 4), (2, "B", 0)])


@pytest.mark.parametrize(("sent_at", "points"), [(-0.05, 1), (0.05, 0)])
def test_a_winning_claim_that_is_held_past_an_arenas_end_counts(
    online, wait, clock, sent_at, points
):
    desk, a, b = online("AB", format="arena", minutes=1, ruleset="puzzle")
    desk.post("rounds/")
    wait(5)
    [game] = games(desk)
    b.send(game, "join")
    *firsts, last = sets_in(a.view(game)["table"])
    for cards in firsts:
        a.claim(game, cards)
    near, far = (store.person_of(User.objects.get(pk=each.id)) for each in (a, b))
    claim = Claim(tuple(last))
    clock.move_to(Tournament.objects.get().ends_at)
    clock.shift(sent_at)
    write([Submission(game, ReportLag(1, 200, 250), far), Submission(game, claim, near, "1")])
    wait(0.1)
    wait(0.2)
    assert (desk.event["status"], desk.standings()[0][1:]) == ("finished", ("A", points))


def test_a_time_trial_is_ranked_by_deals_score_and_time(online, wait):
    desk, *players = online("ABC", format="time_trial", ruleset="tiny", deals=2, minutes=10)
    desk.post("rounds/")
    for player, times in zip(players, ([20, 20], [10, 10], [1]), strict=True):
        for seconds in times:
            game = player.post(f"{desk.path}play/").json()["id"]
            assert player.post(f"{desk.path}play/").json()["id"] == game
            wait(5)
            wait(seconds)
            player.play_out(game)
    assert players[0].post(f"{desk.path}play/").json()["code"] == "no_more_deals"
    assert player.view(game)["sealed"]
    wait(600)
    assert desk.standings("time_ms") == [
        (1, "B", 2, 20_000),
        (2, "A", 2, 40_000),
        (3, "C", 1, 1000),
    ]
    assert (desk.event["status"], player.view(game)["sealed"]) == ("finished", False)


def test_resigning_before_the_opponent_has_come_is_a_loss(online, wait):
    desk, a, _ = online("AB")
    desk.start()
    wait(5)
    a.send(games(desk)[0], "resign")
    assert desk.standings() == [(1, "B", 1), (2, "A", 0)]


def test_an_organiser_who_could_watch_a_time_trial_cannot_enter_it(online):
    desk, a = online("A", format="time_trial")
    desk.post("rounds/")
    a.post(f"{desk.path}play/")
    assert desk.post("entries/", {}).json()["code"] == "has_seen_deals"
