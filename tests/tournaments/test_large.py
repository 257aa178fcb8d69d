"""What keeps a large event from stalling the site: work before the lock, slices and turns."""

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from accounts.social import notices, presence
from games.models import Game
from games.play import store
from games.play.write import Submission
from games.play.writer import submit_all
from games.rules import engine
from games.rules.commands import Arrive
from tests.support.clients import text_of
from tests.support.events import Desk, games
from tests.support.inprocess import browser
from tournaments import online as dealing
from tournaments import outlook, running, seating, timed
from tournaments.formats import arena, matching
from tournaments.formats.by_hand import NO_ROOM_FOR_A_BYE, PairingError
from tournaments.formats.event import Event
from tournaments.models import MOST_ENTRIES, Entry, Round, Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def in_slices(monkeypatch):
    monkeypatch.setattr(seating, "TABLES_AT_ONCE", 1)


def before(monkeypatch, owner, name, action):
    original = getattr(owner, name)

    def preceded(*arguments, **options):
        action()
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, preceded)


def names_at_tables(desk):
    players = (desk.caller.view(game)["players"] for game in games(desk))
    return ["".join(each["name"] for each in table) for table in players]


def test_rounds_are_paired_shuffled_and_ranked_outside_any_transaction(
    new_desk, wait, in_slices, monkeypatch
):
    locked = {"pair": [], "final_standings": [], "prepare": []}
    for owner, name in (Event, "pair"), (Event, "final_standings"), (dealing.Dealer, "prepare"):
        before(
            monkeypatch, owner, name, lambda n=name: locked[n].append(connection.in_atomic_block)
        )
    desk = new_desk("ABCD", venue="online", rounds=2, grace_seconds=5, pause_seconds=5)
    desk.start()
    # Nobody comes, so the second round ends with withdrawals, which have to be foreseen too.
    for seconds in (5, 5, 5) * 2:
        wait(seconds)
    assert (desk.event["status"], set(desk.statuses.values())) == ("finished", {"withdrawn"})
    assert locked == {"pair": [False] * 2, "final_standings": [False], "prepare": [False] * 4}


def test_an_arena_is_paired_outside_any_transaction(new_desk, monkeypatch):
    locked = []
    before(monkeypatch, arena, "pair", lambda: locked.append(connection.in_atomic_block))
    assert new_desk("ABCD", format="arena", venue="online").start() == ["AB", "CD"]
    assert locked == [False]


@pytest.mark.parametrize(
    ("kind", "owner", "step"), [("swiss", outlook.Outlook, "draw"), ("arena", timed, "rehearse")]
)
def test_whoever_withdraws_between_the_pairing_and_the_lock_gets_no_table(
    new_desk, monkeypatch, kind, owner, step
):
    desk, original = new_desk("ABCDE", format=kind, venue="online"), getattr(owner, step)

    def then_withdraw(*arguments):
        monkeypatch.undo()
        paired = original(*arguments)
        assert desk.withdraw("B").status_code == 200
        return paired

    monkeypatch.setattr(owner, step, then_withdraw)
    assert sorted("".join(desk.start())) == list("ACDE")


def test_celery_opens_the_games_that_a_crash_left_out(new_desk, wait, in_slices, monkeypatch):
    def crash_at_the_second():
        if Game.objects.exists():
            raise OSError("The power has gone.")

    desk = new_desk("ABCDEF", venue="online")
    with monkeypatch.context() as patch:
        before(patch, dealing.Dealer, "store", crash_at_the_second)
        desk.start()
    first, *missing = games(desk)
    assert first
    assert missing == [None, None]
    wait(seating.TAKEN_OVER_AFTER.total_seconds())
    assert (games(desk)[0], Game.objects.count()) == (first, 3)
    assert names_at_tables(desk) == ["AD", "BE", "CF"]
    # Those who were called late still get a countdown.
    assert [desk.caller.view(game)["status"] for game in games(desk)[1:]] == ["waiting"] * 2
    assert all(desk.caller.get(f"games/{game}/").json()["sealed"] for game in games(desk))


@pytest.mark.parametrize("change", ["cancel", "open"])
def test_no_game_is_stored_that_a_change_has_overtaken(new_desk, in_slices, monkeypatch, change):
    desk, original = new_desk("ABCD", venue="online"), dealing.Dealer.prepare

    def then_change(*arguments):
        monkeypatch.setattr(dealing.Dealer, "prepare", original)
        if change == "open":
            seating.open_games(desk.id)
        else:
            with running.changing(desk.id) as event:
                running.cancel(event)
        return original(*arguments)

    monkeypatch.setattr(dealing.Dealer, "prepare", then_change)
    desk.start()
    expected = 2 if change == "open" else 0
    assert (Game.objects.count(), Table.objects.exclude(game=None).count()) == (expected, expected)


@pytest.mark.parametrize("change", ["finish", "take back", "result", "lose an account"])
def test_a_round_that_is_half_open_takes_any_change(new_desk, in_slices, monkeypatch, change):
    desk, original = new_desk("ABCDEF", venue="online"), dealing.Dealer.prepare

    def change_at_the_second(*arguments):
        if Game.objects.exists():
            monkeypatch.setattr(dealing.Dealer, "prepare", original)
            if change == "finish":
                desk.ok(desk.post("finish/"))
            elif change == "take back":
                desk.take_back()
            elif change == "result":
                desk.ok(desk.result(desk.all("rounds/")[0]["tables"][1], 3, 1))
            else:
                Entry.objects.filter(name="F").update(user=None)
        return original(*arguments)

    monkeypatch.setattr(dealing.Dealer, "prepare", change_at_the_second)
    if change == "lose an account":
        dealing.give_users(Entry.objects.all())
    with running.changing(desk.id) as event:
        running.start_round(event)
    on = Game.objects.exclude(deadline=None)
    seated = {"".join(each["name"] for each in desk.caller.view(game.id)["players"]) for game in on}
    expected = {"result": {"AD", "CF"}, "lose an account": {"AD", "BE", "CF"}}
    assert seated == expected.get(change, set())


def test_a_player_whose_game_is_still_to_be_opened_is_told_to_stay(
    new_desk, api, in_slices, monkeypatch
):
    desk = new_desk("BCD", venue="online")
    desk.seat(api("A"))
    monkeypatch.setattr(seating, "open_games", lambda event_id: None)
    desk.start()
    page = text_of(browser("A").get(f"/{desk.path}"))
    assert "Stay here, and you are taken to your next table." in page
    assert "play-off" not in page


@pytest.mark.parametrize(("countdown", "games_at_calls"), [(5, {1, 2, 3}), (600, {3})])
def test_a_table_that_has_no_time_to_spare_is_called_at_once(
    new_desk, clock, in_slices, monkeypatch, countdown, games_at_calls
):
    desk, opened = new_desk("ABCDEF", venue="online"), set()
    monkeypatch.setattr(dealing, "countdown_seconds", lambda *round_: countdown)
    before(monkeypatch, notices, "nudge", lambda: opened.add(Game.objects.count()))
    desk.start()
    assert opened == games_at_calls


def test_a_change_costs_the_opening_of_games_only_one_slice(new_desk, in_slices, monkeypatch):
    desk, original, read = new_desk("ABCDEFGH", venue="online"), seating._entries_with_users, []

    def counted(*arguments):
        read.extend(by_table := original(*arguments))
        if len(read) == 1:
            assert desk.post("pause/").status_code == 200
        return by_table

    monkeypatch.setattr(seating, "_entries_with_users", counted)
    desk.start()
    assert (len(read), Game.objects.count()) == (5, 4)


def test_people_who_keep_entering_do_not_put_off_an_arenas_pairing(new_desk, wait):
    desk = new_desk(format="arena", venue="online")
    desk.start()
    for name in "ABC":
        desk.ok(desk.post("entries/", {"name": name}), 201)
        wait(arena.PAIR_EVERY.total_seconds() * 0.75)
    assert names_at_tables(desk) == ["AB"]


def test_a_round_that_cannot_be_paired_is_refused_with_the_reason(new_desk, monkeypatch):
    def refuse():
        raise PairingError(NO_ROOM_FOR_A_BYE)

    before(monkeypatch, Event, "pair", refuse)
    assert Desk.ok(new_desk("AB").post("rounds/", {}), 400)["detail"] == NO_ROOM_FOR_A_BYE


def test_a_change_does_not_wait_for_another_events_games_to_be_unsealed(
    new_desk, wait, monkeypatch
):
    over = new_desk("AB", venue="online", grace_seconds=5)
    over.start()
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "unseal_finished_rounds", lambda *event_id: None)
        wait(5)
        wait(5)
    new_desk("CD")
    assert Game.objects.get().sealed
    wait(1)
    assert not Game.objects.get().sealed


def test_a_large_round_is_unsealed_over_several_runs(new_desk, wait, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_UNSEALED_IN_A_RUN", 1)
    new_desk("ABCDEFGH", venue="online", grace_seconds=5).start()
    still_sealed = []
    for seconds in (5, 5, 1, 1, 1):
        wait(seconds)
        still_sealed.append(Game.objects.filter(sealed=True).count())
    assert set(still_sealed) > {4, 0}
    assert not Round.objects.get().sealed


def test_a_large_round_does_not_keep_another_events_round_sealed(new_desk, wait, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_UNSEALED_IN_A_RUN", 1)
    desks = [new_desk("ABCDEF", venue="online", grace_seconds=5) for _ in range(2)]
    for desk in desks:
        desk.start()
    wait(5)
    wait(5)
    sealed = Game.objects.filter(sealed=True)
    assert [sealed.filter(tournament=desk.id).count() for desk in desks] == [1, 1]


def test_a_long_countdown_calls_tables_in_turn_and_opponents_together(
    new_desk, clock, in_slices, monkeypatch
):
    def waits(desk):
        desk.start()
        users = Entry.objects.filter(tournament=desk.id).values_list("user", flat=True)
        calls = [each.message() for user in users for each in notices.all_notices()[user].values()]
        return {(call["game"], call.get("wait_ms", 0)) for call in calls}

    assert {wait for _, wait in waits(new_desk("ABCD", venue="online"))} == {0}
    monkeypatch.setattr(dealing, "countdown_seconds", lambda *round_: 600)
    turns = [wait for _, wait in waits(new_desk("ABCDEFGH", venue="online"))]
    assert len(turns) == 4
    assert min(turns) < max(turns) < 596_000


@pytest.mark.parametrize(("online", "seconds"), [("", 5), ("AB", 7), ("ABCD", 9)])
def test_the_countdown_allows_for_the_players_who_have_a_page_to_load(
    new_desk, clock, in_slices, settings, online, seconds
):
    settings.ARRIVAL_MS = 1000
    desk = new_desk("ABCD", venue="online")
    dealing.give_users(entries := list(Entry.objects.all()))
    a_stranger = 10**6
    presence.publish(frozenset([a_stranger, *(e.user_id for e in entries if e.name in online)]))
    desk.start()
    assert countdowns() == {seconds}


def countdowns():
    return {(game.deadline - game.created_at).seconds for game in Game.objects.all()}


def test_a_round_keeps_its_countdown_though_its_players_drop_out(
    new_desk, clock, in_slices, settings, monkeypatch
):
    def crash_after_one_game():
        if Game.objects.exists():
            presence.publish(frozenset())
            raise SystemExit

    settings.ARRIVAL_MS = 1000
    desk = new_desk("ABCD", venue="online")
    dealing.give_users(entries := list(Entry.objects.all()))
    presence.publish(frozenset(entry.user_id for entry in entries))
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        before(patch, dealing.Dealer, "prepare", crash_after_one_game)
        with running.changing(desk.id, starting=True) as event:
            running.start_round(event)
    seating.open_games(desk.id)
    assert (Game.objects.count(), countdowns()) == (2, {9})


@pytest.mark.parametrize(
    ("venue", "names", "countdown"),
    [("online", "ABCD", 56), ("online", "AB", 5), ("table", "ABCD", 0)],
)
def test_a_rounds_clock_allows_for_its_countdown(
    new_desk, client, clock, in_slices, monkeypatch, venue, names, countdown
):
    monkeypatch.setattr(dealing, "countdown_seconds", lambda *round_: 56)
    (desk := new_desk(names, venue=venue, game_minutes=1)).start()
    for seconds, words in (countdown + 59, "is on, for up to"), (2, "has run out of time"):
        clock.shift(seconds)
        assert words in text_of(client.get(f"/tournaments/{desk.id}/"))


def test_an_arenas_countdown_leaves_time_to_play(new_desk, clock, in_slices, monkeypatch):
    monkeypatch.setattr(dealing, "countdown_seconds", lambda *round_: 100)
    new_desk("ABCD", format="arena", venue="online", minutes=1).start()
    assert countdowns() == {30}


def test_the_longest_countdown_ends_before_a_room_is_closed_as_idle(settings):
    settings.ARRIVAL_MS = 1000
    assert 1000 * dealing.countdown_seconds(MOST_ENTRIES // 2, MOST_ENTRIES) < engine.IDLE_MS


@pytest.mark.parametrize(
    ("online", "come_after", "dealt_after"),
    [("ABCD", 10, 15), ("ABCD", 20, 20), ("ABCD", 99, 25), ("A", 99, 15)],
)
def test_a_large_rounds_deal_waits_a_while_for_players_who_are_on_their_way(
    new_desk, wait, in_slices, monkeypatch, online, come_after, dealt_after
):
    monkeypatch.setattr(dealing, "countdown_seconds", lambda *round_: 15)
    monkeypatch.setattr(dealing, "_MS_BETWEEN_DEALS", 0)
    desk = new_desk("ABCD", venue="online")
    dealing.give_users(entries := list(Entry.objects.all()))
    presence.publish(frozenset(each.user_id for each in entries if each.name in online))
    desk.start()
    game, calls = (
        store.load(Game.objects.get(seats__user=entries[0].user).id),
        notices.all_notices(),
    )
    page = text_of(browser("org").get(f"/games/{game.id}/"))
    assert ("The countdown starts again" in page) == (online == "ABCD")
    for seconds in range(5, dealt_after + 1, 5):
        assert store.load(game.id).board is None
        assert notices.all_notices().get(entries[0].user_id) in (None, calls[entries[0].user_id])
        if seconds == come_after:
            submit_all([Submission(game.id, Arrive(), person) for person in game.people])
        wait(5)
    assert store.load(game.id).board


@pytest.mark.processes
def test_another_process_matches_as_this_one_does(monkeypatch):
    costs = [(0, 1, 10**29), (0, 2, 5), (1, 3, 5), (2, 3, 1), (0, 3, 9), (1, 2, 9)]
    assert matching.cheapest_pairs(4, costs) == [(0, 2), (1, 3)]
    monkeypatch.setattr(matching, "_MOST_EDGES_HERE", 0)
    monkeypatch.delattr(matching, "_heaviest_matching")
    assert matching.cheapest_pairs(4, costs) == [(0, 2), (1, 3)]


@pytest.mark.parametrize(("shown", "link"), [(100, "Show all 101"), (101, "")])
def test_a_list_that_is_cut_short_links_to_the_rest(shown, link):
    html = render_to_string("tournaments/_show_all.html", {"shown": shown, "total": 101})
    assert strip_tags(html).strip() == link
