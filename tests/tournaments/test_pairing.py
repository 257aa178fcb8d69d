"""What an organiser does to a round's pairing."""

import re

import pytest

from tests.support.inprocess import browser


def grant_bye(desk, name, points):
    browser("org").post(f"/{desk.path}desk/entries/{desk.ids[name]}/", {"bye": points})


def next_byes(desk):
    desk.start()
    names = {entry: name for name, entry in desk.ids.items()}
    return {names[bye["entry"]]: bye["points"] for bye in desk.round["byes"]}


def finish_round(desk):
    for table in desk.tables:
        desk.ok(desk.result(table, 1, 0))


@pytest.mark.parametrize("points", ["0", "0.5", "1"])
@pytest.mark.long
def test_a_granted_bye_outlasts_taking_the_round_back(new_desk, points):
    desk = new_desk("ABCDE")
    grant_bye(desk, "A", points)
    desk.start()
    desk.take_back()
    assert next_byes(desk) == {"A": float(points)}
    finish_round(desk)
    assert "A" not in next_byes(desk)


def test_a_granted_bye_comes_back_if_a_pairing_that_overrode_it_is_taken_back(new_desk):
    desk = new_desk("ABCDE")
    grant_bye(desk, "A", "0.5")
    desk.start("AB")
    desk.take_back()
    assert next_byes(desk) == {"A": 0.5}


def test_a_bye_for_the_round_after_stays_with_that_round(new_desk):
    desk = new_desk("ABCDE")
    desk.start()
    grant_bye(desk, "A", "0.5")
    desk.take_back()
    assert next_byes(desk) == {"E": 1}
    finish_round(desk)
    assert next_byes(desk) == {"A": 0.5}


def test_the_odd_one_out_of_a_pairing_by_hand_is_not_granted_a_bye(new_desk):
    desk = new_desk("ABC")
    browser("org").post(f"/{desk.path}desk/rounds/by-hand/", {"tables": "A"})
    assert desk.all("rounds/")[0]["byes"] == [{"entry": desk.ids["A"], "points": 1}]
    desk.take_back()
    assert next_byes(desk) == {"C": 1}


@pytest.mark.long
def test_a_round_robin_gains_the_round_that_pairing_by_hand_makes_necessary(new_desk):
    desk = new_desk("ABCDEF", format="round_robin")
    # This leaves the games among A, B and C, and among D, E and F, which take three rounds.
    for tables in (["AD", "BE", "CF"], ["AE", "BF", "CD"], ["AF", "BD", "CE"]):
        desk.start(*tables)
        finish_round(desk)
    while desk.event["status"] == "running":
        desk.start()
        finish_round(desk)
    met = [frozenset(table["entries"]) for each in desk.all("rounds/") for table in each["tables"]]
    assert (len(met), len(set(met)), desk.event["rounds"]) == (15, 15, 6)
    assert sum(points for *_, points in desk.standings()) == 15


def test_a_round_robin_refuses_a_rematch(new_desk):
    desk = new_desk("ABCD", format="round_robin")
    first, _ = desk.start()
    finish_round(desk)
    refusal = desk.post("rounds/", {"tables": [{"entries": desk.tables[first]["entries"]}]})
    assert (refusal.status_code, "has met already" in refusal.json()["detail"]) == (400, True)


def test_the_pairings_are_listed_by_name(new_desk, client):
    desk = new_desk(["Zoe", "émile", "Fay", "ada", "Bob"])
    desk.start()
    page = client.get(f"/{desk.path}rounds/1/?by=name").text
    rows = re.findall(r"<tr.*?</tr>", page.partition("<tbody>")[2], re.DOTALL)
    assert [" ".join(re.sub("<.*?>", " ", row).split()) for row in rows] == [
        "ada 2 émile",
        "Bob bye",
        "émile 2 ada",
        "Fay 1 Zoe",
        "Zoe 1 Fay",
    ]
