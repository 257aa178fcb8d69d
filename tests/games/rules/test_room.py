import pytest

from games.rules.commands import Away
from tests.support.cards import A_SET
from tests.support.table import Table


@pytest.fixture
def room():
    return Table(players=3, start=False)


def test_only_the_host_starts_and_only_once(room):
    assert room.send(1, "start").code == "not_host"
    assert room.send(4, "start").code == "not_a_player"
    assert room.claim(0, A_SET).code == "not_started"
    assert room.send(0, "start").outcome == "ok"
    assert room.send(0, "start").code == "already_started"


def test_no_card_shows_until_the_countdown_is_over(room):
    room.send(0, "start", countdown=3)
    room.wait(2.9)
    assert (room.status, room.cards) == ("waiting", [])
    assert room.view["starts_at"] == "2030-03-17T17:46:43.000Z"
    room.wait(0.1)
    assert (room.status, len(room.cards), room.view["starts_at"]) == ("playing", 12, None)


def test_a_rated_game_counts_down_for_three_seconds_at_least():
    table = Table(rated=True)
    table.wait(2.9)
    assert table.status == "waiting"
    table.wait(0.1)
    assert table.status == "playing"


def test_the_countdown_stops_when_too_few_are_left():
    table = Table(start=False, min_players=2)
    table.send(0, "start", countdown=3)
    table.send(1, "leave")
    table.wait(5)
    assert table.status == "waiting"
    assert table.send(0, "start").code == "too_few_players"


def test_seats_are_taken_once_each_until_the_game_is_full():
    table = Table(start=False, max_players=3)
    codes = [table.send(player, "join").code for player in (1, 2, 3)]
    assert codes == ["already_seated", "", "game_full"]


@pytest.mark.parametrize(("player", "kind"), [(4, "join"), (1, "leave")])
def test_seats_are_fixed_by_the_deal(player, kind):
    assert Table().send(player, kind)[:2] == ("refused", "already_started")


def test_the_role_passes_on_when_the_host_leaves(room):
    room.send(0, "leave")
    assert (room.column("name"), room.column("seat")) == (["bob", "cy"], [0, 1])
    assert room.send(1, "start").outcome == "ok"


def test_the_role_passes_over_somebody_who_is_away(room):
    room.apply(1, Away())
    room.send(0, "leave")
    assert room.column("name")[room.view["host"]] == "cy"
    room.send(1, "leave")
    assert room.view["host"] == 0


def test_a_host_who_is_away_keeps_the_role_for_a_minute(room):
    room.apply(0, Away())
    room.wait(59)
    room.send(0, "back")
    room.apply(0, Away())
    room.wait(59)
    assert room.view["host"] == 0
    room.wait(1)
    assert room.view["host"] == 1


def test_a_host_who_is_off_sending_the_link_is_not_ousted_by_the_first_friend():
    table = Table(players=1, start=False)
    table.apply(0, Away())
    table.wait(300)
    table.send(1, "join")
    table.wait(30)
    assert table.view["host"] == 0


def test_the_host_removes_a_player_for_good(room):
    assert room.send(1, "remove", seat=2).code == "not_host"
    assert room.send(0, "remove", seat=0).code == "bad_seat"
    assert room.send(0, "remove", seat=3).code == "bad_seat"
    assert room.send(0, "remove", seat=1).outcome == "ok"
    assert room.send(1, "join").code == "removed"
    assert room.column("name") == ["ada", "cy"]


def test_a_removal_aimed_at_seats_that_have_shifted_is_late(room):
    seen = room.view["seq"]
    room.send(1, "leave")
    assert room.send(0, "remove", seat=1, seen=seen).outcome == "late"


def test_a_room_closes_when_it_is_empty():
    table = Table(players=1, start=False)
    table.send(0, "leave")
    assert (table.status, table.send(1, "join").code) == ("abandoned", "game_over")


def test_a_room_closes_after_15_idle_minutes_even_with_a_time_limit():
    table = Table(players=1, start=False, time_limit=3600)
    table.wait(15 * 60)
    assert (table.status, table.column("rank"), table.moves) == ("abandoned", [None], [])


@pytest.mark.parametrize("kind", ["deal", "timeout", "time_up", "abandon", "seal", "away", "dance"])
def test_players_cannot_send_the_servers_commands(kind):
    assert Table().send(0, kind).code == "unknown_command"
