"""Whole events on real servers, with nobody at the desk."""

import time
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise

import pytest

from tests.support.events import Desk
from tests.support.server import Server, SkippingServer
from tests.support.services import at_once, wait_until


def soon(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def play_until_over(desk, players, between=lambda rounds: None):
    """At every table, the first in `players` takes all the sets."""
    give_up = time.monotonic() + 200
    while desk.event["status"] in ("open", "running"):
        assert time.monotonic() < give_up
        between(rounds := desk.all("rounds/"))
        for table in (t for each in rounds for t in each["tables"] if not t["finished"]):
            view = desk.caller.view(table["game"])
            seated = [p for p in players if p.id in [each["user_id"] for each in view["players"]]]
            for player in seated:
                player.send(view["id"], "join")
            seated[0].play_out(view["id"])
        time.sleep(0.5)


def test_a_swiss_of_16_runs_from_its_start_to_the_podium_through_a_restart(
    migrated_database, redis, tmp_path
):
    env = {"DATABASE_URL": migrated_database(), "REDIS_URL": redis.new_database()}
    with Server(tmp_path, env=env, workers=2, celery=True) as server:
        organiser, *players = server.players("org", *(f"p{number}" for number in range(16)))
        desk = Desk(
            organiser, venue="online", ruleset="tiny", pause_seconds=1, starts_at=soon(3600)
        )
        desk.seat(*players)
        organiser.request("PATCH", desk.path, {"starts_at": soon(2)})
        restarts = []

        def restart_in_round_two(rounds):
            if len(rounds) == 2 and not restarts:
                game = rounds[1]["tables"][0]["game"]
                wait_until(lambda: organiser.view(game)["status"] == "playing")
                players[0].take_sets(game)
                restarts.append(server.kill())
                server.start()

        play_until_over(desk, players, restart_in_round_two)
        standings = desk.standings()
        assert (len(restarts), standings[0]) == (1, (1, "p0", 4))
        assert [points for *_, points in standings] == [4, *[3] * 4, *[2] * 6, *[1] * 4, 0]
        assert 'class="podium"' in server.http.get(f"/{desk.path}").text
        wait_until(lambda: len(organiser.all(f"games/?tournament={desk.id}")) == 32)


@pytest.mark.processes
def test_an_arena_and_a_time_trial_run_in_the_default_mode(tmp_path):
    with SkippingServer(tmp_path) as server:
        organiser, *players = server.players("org", "a", "b", "c", "d")
        settings = {"venue": "online", "ruleset": "tiny", "minutes": 1, "starts_at": soon(2)}
        arena, trial = (
            Desk(organiser, format=kind, deals=1, **settings) for kind in ("arena", "time_trial")
        )
        for desk in (arena, trial):
            desk.seat(*players)
        wait_until(lambda: trial.event["status"] == "running")
        # The first player starts last and finishes first, and so is the quicker.
        deals = {each: each.post(f"{trial.path}play/").json()["id"] for each in players[2::-1]}
        wait_until(lambda: {organiser.view(g)["status"] for g in deals.values()} == {"playing"})
        for player in players[:2]:
            player.play_out(deals[player])
        play_until_over(arena, players, lambda rounds: server.skip(3))
        wait_until(lambda: trial.event["status"] == "finished")
        assert [row[1:] for row in trial.standings()] == [("a", 1), ("b", 1), ("c", 0), ("d", 0)]
        first = arena.ids["a"]
        met = [
            t["entries"]
            for r in arena.all("rounds/")
            for t in r["tables"]
            if first in t["entries"] and t["finished"]
        ]
        assert all(set(one) != set(next_one) for one, next_one in pairwise(met))
        assert arena.standings()[0] == (1, "a", 2 + 2 * (len(met) - 2))


def test_a_round_starts_once_however_often_the_button_is_pressed(server):
    [organiser] = server.players("impatient")
    desk = Desk(organiser, "ABCDEF", venue="online")
    answers = at_once(*[partial(desk.post, "rounds/")] * 6)
    assert sorted(answer.status_code for answer in answers) == [201, *[409] * 5]
    assert [len(each["tables"]) for each in desk.all("rounds/")] == [3]
