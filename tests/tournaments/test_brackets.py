"""Knockouts through the API and on their pages. Their rules are in `formats/`."""

import random
import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.clubs import Clubhouse
from tests.support.events import Desk, beat, games
from tests.support.inprocess import browser, caller
from tests.support.kinds import long
from tournaments.models import Entry, Seat, Tournament
from tournaments.presenting import EventPage
from tournaments.templatetags.events import round_name

pytestmark = pytest.mark.django_db


def part_of(name, desk, part):
    """The words of one part of the event's overview, as this player reads them."""
    page = text_of(browser(name).get(f"/{desk.path}"))
    return " ".join(
        strip_tags(re.search(f'<section id="{part}".*?</section>', page, re.DOTALL)[0]).split()
    )


def win(desk, *tables):
    """Each table is named with its winner first."""
    for winner, loser in tables:
        is_first = winner + loser in desk.tables
        scores = (winner + loser, 9, 4) if is_first else (loser + winner, 4, 9)
        desk.ok(desk.result(*scores))


def ranks(desk):
    return {name: rank for rank, name, _ in desk.standings()}


def test_a_double_knockout_at_real_tables_with_corrections(new_desk):
    desk = new_desk("ABCDE", format="double_knockout")
    assert desk.all("bracket/") == []
    assert desk.start() == ["DE"]
    first = desk.tables["DE"]
    win(desk, "DE", "ED")
    assert desk.start() == ["AE", "BC"]
    desk.ok(desk.result(first, 4, 12))
    for scores in ((12, 4), (4, 4), (None, None)):
        assert desk.ok(desk.result(first, *scores), 409)["code"] == "next_match_begun"
    assert dict(Seat.objects.filter(table=first["id"]).values_list("entry__name", "score")) == {
        "D": 4,
        "E": 12,
    }
    win(desk, "AE", "BC")
    for seated, *results in (("CD", "CD"), ("AB EC", "AB", "CE"), ("BC", "CB"), ("AC", "AC")):
        assert {*map(frozenset, desk.start())} == {*map(frozenset, seated.split())}
        win(desk, *results)
    assert (desk.event["status"], ranks(desk)["A"]) == ("finished", 1)

    # The final was entered the wrong way round, so there is a second.
    win(desk, "CA")
    assert desk.event["status"] == "running"
    desk.start()
    win(desk, "CA")
    places = {"C": 1, "A": 2, "B": 3, "E": 4, "D": 5}
    assert (desk.event["status"], ranks(desk)) == ("finished", places)
    assert dict(Entry.objects.values_list("name", "rank")) == places
    last = desk.all("bracket/")[-1]
    assert (last["side"], last["number"], last["round"]) == ("final", 2, 7)
    assert last["tables"][0]["winners"] == [desk.ids["C"]]


@pytest.mark.parametrize("entries", [2, 6, 40])
def test_the_final_is_under_no_heading_that_names_only_a_side(new_desk, client, entries):
    desk = new_desk([f"P{number}" for number in range(entries)], format="double_knockout")
    desk.start()
    sheets = text_of(client.get(f"/{desk.path}bracket/")).split('<div class="sheet">')[1:]
    titled = [(re.search("<h3>([^<]*)", each)[1].strip(), ">Final<" in each) for each in sheets]
    assert [title for title, has_final in titled if has_final] == ["Winners’ side and finals"]
    assert {title for title, has_final in titled if not has_final} <= {
        "Winners’ side",
        "Losers’ side",
    }


def test_the_api_says_where_the_players_of_a_table_to_come_are_from(new_desk):
    desk = new_desk("ABC", format="knockout")
    desk.start()
    assert desk.all("bracket/")[-1] == {
        "side": "main",
        "number": 2,
        "round": 2,
        "tables": [
            {
                "number": 1,
                "id": None,
                "entries": [desk.ids["A"]],
                "awaited": [{"outcome": "winner", "round": 1, "table": 2}],
                "bye": False,
                "finished": False,
                "winners": [],
            }
        ],
    }


@pytest.mark.django_db(transaction=True)
def test_a_double_knockout_online_runs_by_itself_to_a_second_final(online, wait):
    desk, a, b, c = online("ABC", format="double_knockout")
    desk.start()

    def play(winner, loser):
        [game] = games(desk)
        for player in (winner, loser):
            player.send(game, "join")
        wait(5)
        beat(winner, loser, game)
        wait(1)
        summary = text_of(browser(loser.name).get(f"/games/{game}/summary/"))
        wait(desk.event["pause_seconds"])
        return summary

    assert "You have lost once, and are still in." in play(b, c)
    play(a, b)
    assert "You have lost twice." in play(c, b)
    play(c, a)
    assert "Round 5 (Second final)" in part_of("A", desk, "next-up")
    play(c, a)
    assert (desk.event["status"], ranks(desk)) == ("finished", {"C": 1, "A": 2, "B": 3})


def test_a_player_is_told_where_they_stand(new_desk, api):
    desk = new_desk(format="double_knockout")
    desk.seat(*map(api, "ABC"))

    def told(name):
        return part_of(name, desk, "next-up")

    desk.start()
    assert "a bye in this round. You are unbeaten. You play next in round 2." in told("A")
    assert "Go to table 2. Withdraw" in told("B")
    win(desk, "BC")
    assert "A second loss puts you out. You play next in round 3." in told("C")
    desk.start()
    win(desk, "AB")
    desk.start()
    assert "side of the bracket plays. You are unbeaten. You play next in round 4." in told("A")
    assert "Go to table 1. You have lost once, and are still in." in told("B")
    win(desk, "CB")
    assert "says so. You are unbeaten. You play next in round 4." in told("A")
    assert "You have lost twice. You are out of the knockout." in told("B")
    assert re.search(r"1 A \d 2 C lost once \d 3 B out \d", part_of("A", desk, "standings"))


@pytest.mark.parametrize(
    ("entries", "settings"),
    [
        (2, {"format": "double_knockout"}),
        long(9, {"format": "double_knockout"}),
        long(11, {"format": "knockout"}),
        long(14, {"format": "knockout", "table_size": 4}),
        long(5, {"format": "swiss", "rounds": 1, "final": 4}),
    ],
)
def test_every_table_is_drawn_in_every_round_whoever_withdraws(new_desk, entries, settings):
    desk = new_desk([f"<{number}>" for number in range(entries)], **settings)
    generator, reader = random.Random(entries), Client()
    while desk.event["status"] != "finished":
        tables = desk.start()
        for page in ("bracket/", "projector/") if desk.round["knockout"] else ():
            shown = text_of(reader.get(f"/{desk.path}{page}"))
            drawn = re.findall(r'class="match on".*?</div>', shown, re.DOTALL)
            names = {"".join(f"<{n}>" for n in re.findall(r"&lt;(\d+)&gt;", box)) for box in drawn}
            assert names == set(tables), page
        for table in desk.round["tables"]:
            desk.ok(desk.result(table, *generator.sample(range(20), len(table["entries"]))))
        if entries > 2:
            desk.withdraw(generator.choice(list(desk.ids)))
    assert 'class="match' in text_of(reader.get(f"/{desk.path}projector/"))


def test_a_classs_bracket_is_for_the_class_and_has_no_real_names():
    pupils = {"keen-otter": "Real Retto", "keen-heron": "Real Noreh"}
    club = a_class(pupils)
    desk = Desk(caller("teacher"), club=club.id, usernames=list(pupils), format="double_knockout")
    desk.start()
    for inside in ("teacher", "keen-otter"):
        shown = text_of(browser(inside).get(f"/{desk.path}bracket/"))
        assert ("keen-heron" in shown, "Noreh" in shown) == (True, False)
        assert caller(inside).all(f"{desk.path}bracket/")
    for outside in (Client(), browser("stranger")):
        for root in ("/", "/api/v1/"):
            assert outside.get(f"{root}{desk.path}bracket/").status_code == 404


def test_a_brackets_link_does_not_name_a_club_for_members_only():
    club = Clubhouse("founder", private=True)
    desk = club.event("AB", format="double_knockout")
    desk.start()
    assert "Tuesdays" in text_of(browser("founder").get(f"/{desk.path}bracket/"))
    assert "Tuesdays" not in text_of(browser("stranger").get(f"/{desk.path}bracket/"))


def test_earlier_callers_find_the_format_its_columns_and_a_rounds_name(new_desk):
    from tournaments.formats.knockout import Knockout

    desk = new_desk("ABC", format="knockout")
    desk.start()
    event = Tournament.objects.get()
    assert isinstance(event.kind, Knockout)
    assert EventPage(event, None).bracket == [
        {"name": "Semi-finals", "tables": list(event.played_rounds.get().tables.all())},
        {"name": "Final", "tables": [None]},
    ]
    assert round_name(event, event.played_rounds.get()) == "Round 1"
