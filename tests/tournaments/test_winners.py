"""Who won is the same wherever it is shown."""

import csv
import io
import random
import re
from itertools import combinations

import pytest
from django.test import Client

from tests.support.clients import text_of
from tests.support.events import games
from tests.support.inprocess import browser
from tests.support.kinds import long


def spreadsheet(desk, name):
    content = b"".join(Client().get(f"/{desk.path}{name}.csv").streaming_content)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def places(desk, number=1):
    rows = spreadsheet(desk, "results")
    return {row["name"]: row["place"] for row in rows if row["round"] == str(number)}


def ranks(desk):
    return {name: rank for rank, name, _ in desk.standings()}


def in_bold(desk, number=1):
    page = Client().get(f"/{desk.path}rounds/{number}/").text
    return re.findall(r'<bdi class="through">(\w+)', page)


def on_top_of_the_podium(desk):
    return re.findall(r'class="place-1"><bdi>(\w+)', text_of(Client().get(f"/{desk.path}")))


def placing(desk, player):
    own = player.all(f"users/{player.name}/tournaments/")
    return next((each["rank"] for each in own if each["tournament"] == desk.id), None)


def save_correction(desk, **scores):
    """Sends the desk's only score form as a browser would, with these scores typed over."""
    organiser = browser("org")
    page = organiser.get(f"/{desk.path}desk/").text
    [(address, form)] = re.findall(r'action="([^"]*/tables/\d+/)"(.*?)</form>', page, re.DOTALL)
    data = dict(re.findall(r'name="(score-\d+)"[^>]* value="(-?\d+)"', form))
    data |= dict.fromkeys(re.findall(r'name="(\w+-\d+)"[^>]* checked>', form), "on")
    data |= {f"score-{desk.ids[name]}": score for name, score in scores.items()}
    response = organiser.post(address, data, headers={"X-In-Place": "1"})
    assert (response.status_code, response.text) == (200, "")
    return form


@pytest.fixture
def played_off(new_desk):
    desk = new_desk("AB", format="knockout")
    desk.start()
    desk.ok(desk.result("AB", 4, 4, winners="B"))
    return desk


def test_a_play_offs_winner_is_first_in_the_results_file_and_on_the_rounds_page(played_off):
    assert (places(played_off), in_bold(played_off)) == ({"A": "2", "B": "1"}, ["B"])
    assert "<bdi>B</bdi> won the play-off." in Client().get(f"/{played_off.path}rounds/1/").text


def test_a_play_off_for_the_second_place_at_a_larger_table_gives_second_and_third(new_desk):
    desk = new_desk("ABCDEFGH", format="knockout", table_size=4)
    desk.start()
    desk.ok(desk.result("ADEH", 9, 5, 5, 5, winners="E"))
    assert [places(desk)[name] for name in "ADEH"] == ["1", "3", "2", "3"]


def test_saving_a_correction_unchanged_keeps_the_play_offs_winner(played_off):
    assert save_correction(played_off).count("won the play-off") == 2
    played_off.ok(played_off.result("AB", 4, 4))
    assert (played_off.event["status"], ranks(played_off)) == ("finished", {"B": 1, "A": 2})


def test_a_correction_can_name_the_other_winner(played_off):
    played_off.ok(played_off.result("AB", 4, 4, winners="A"))
    assert (on_top_of_the_podium(played_off), in_bold(played_off)) == (["A"], ["A"])


def test_corrected_scores_without_a_tie_overrule_the_play_off(played_off):
    save_correction(played_off, A=5)
    assert ranks(played_off) == {"A": 1, "B": 2}


@pytest.mark.django_db(transaction=True)
def test_saving_a_correction_unchanged_does_not_undo_a_resignation(online, wait):
    desk, a, b = online("AB")
    desk.start()
    [game] = games(desk)
    wait(5)
    b.send(game, "join")
    a.take_sets(game)
    a.send(game, "resign")
    save_correction(desk)
    assert ranks(desk) == {"B": 1, "A": 2}


@pytest.mark.parametrize("ending", ["both absent", "ended early"])
@pytest.mark.long
def test_a_final_that_nobody_won_has_no_champion(new_desk, api, ending):
    desk, players = new_desk(format="knockout"), [api(name) for name in "ABCD"]
    desk.seat(*players)
    desk.play(AD=(1, 0), BC=(1, 0))
    if ending == "both absent":
        desk.play(AB=(None, None))
    else:
        desk.start()
        desk.post("finish/")
    assert ranks(desk) == {"A": 2, "B": 2, "C": 3, "D": 3}
    assert [placing(desk, player) for player in players] == [2, 2, 3, 3]
    assert "It has no winner." in text_of(Client().get(f"/{desk.path}"))


@pytest.mark.long
def test_the_swiss_decides_a_final_that_was_not_played(new_desk):
    desk = new_desk("ABCD", rounds=1, final=2)
    desk.play(AC=(1, 9), BD=(5, 1))
    desk.play(CB=(None, None))
    assert ranks(desk) == {"C": 1, "B": 2, "A": 3, "D": 3}
    assert "so the rounds before it decide" in Client().get(f"/{desk.path}projector/").text


def test_finishing_a_semi_final_first_does_not_win_a_knockout_that_is_ended_early(new_desk):
    desk = new_desk("ABCD", format="knockout")
    desk.start()
    desk.ok(desk.result("AD", 0, 1))
    desk.post("finish/")
    assert ranks(desk) == {"D": 3, "B": 3, "C": 3, "A": 4}


@pytest.mark.long
def test_the_swiss_decides_among_all_who_were_still_in_a_final_that_is_ended_early(new_desk):
    desk = new_desk("ABCD", rounds=1, final=4)
    desk.play(AC=(9, 2), BD=(5, 1))
    desk.start()
    desk.ok(desk.result("AD", 0, 1))
    desk.post("finish/")
    assert ranks(desk) == {"B": 1, "C": 2, "D": 3, "A": 4}


@pytest.mark.parametrize("kind", ["knockout", "swiss"])
@pytest.mark.long
def test_a_bye_alone_wins_no_event(new_desk, api, kind):
    desk, players = new_desk(format=kind), [api(name) for name in "ABC"]
    desk.seat(*players)
    desk.start()
    desk.post("finish/")
    assert ranks(desk) == {"A": 3, "B": 3, "C": 3}
    assert [placing(desk, player) for player in players] == [None] * 3
    assert 'class="podium"' not in text_of(Client().get(f"/{desk.path}"))


def test_an_event_that_nobody_played_has_no_winner_and_is_on_no_profile(new_desk, api):
    desk, a, b = new_desk(), api("A"), api("B")
    desk.seat(a, b)
    desk.play(AB=(None, None))
    assert (ranks(desk), placing(desk, a)) == ({"A": 2, "B": 2}, None)


def test_an_event_that_finishes_while_paused_is_no_longer_paused(new_desk):
    desk = new_desk("AB")
    desk.start()
    desk.post("pause/")
    desk.result("AB", 1, 0)
    assert (desk.event["status"], desk.event["paused"]) == ("finished", False)


def enter_any_result(desk, table, generator):
    scores = [
        None if generator.random() < 0.2 else generator.randrange(2) for _ in table["entries"]
    ]
    if desk.ok(desk.result(table, *scores))["finished"]:
        return
    names = {entry: name for name, entry in desk.ids.items()}
    present = [names[entry] for entry in table["entries"]]
    choices = [group for size in (1, 2) for group in combinations(present, size)]
    generator.shuffle(choices)
    answers = (desk.result(table, *scores, winners=group).json() for group in choices)
    assert any(answer.get("finished") for answer in answers)


@pytest.mark.parametrize("seed", [0, long(1), long(2)])
@pytest.mark.parametrize(
    "settings",
    [
        {"format": "knockout"},
        {"format": "knockout", "table_size": 3},
        {"format": "swiss", "rounds": 2, "final": 4},
        {"format": "round_robin", "final": 2},
    ],
    ids=str,
)
@pytest.mark.long
def test_events_with_ties_absences_corrections_and_take_backs(new_desk, api, settings, seed):
    generator, desk = random.Random(f"{settings}{seed}"), new_desk(**settings)
    players = [api(name) for name in "ABCDE"[: 3 + seed]]
    desk.seat(*players)
    while desk.event["status"] != "finished":
        desk.start()
        to_play = [table for table in desk.round["tables"] if not table["finished"]]
        if to_play and generator.random() < 0.2:
            desk.take_back()
            continue
        for table in to_play + to_play[:1]:
            enter_any_result(desk, table, generator)

    ranked, last = ranks(desk), desk.all("rounds/")[-1]
    assert {row["name"]: int(row["rank"]) for row in spreadsheet(desk, "standings")} == ranked
    champions = [name for name, rank in ranked.items() if rank == 1]
    assert on_top_of_the_podium(desk) == champions
    assert [each.name for each in players if placing(desk, each) == 1] == sorted(champions)
    if last["knockout"]:
        assert len(champions) <= 1
        won = [name for name, place in places(desk, last["number"]).items() if place == "1"]
        assert in_bold(desk, last["number"]) == won
        if won and not last["byes"] and len(last["tables"]) == 1:
            assert won == champions
            assert last["tables"][0]["result"]["winners"] == [desk.ids[won[0]]]
