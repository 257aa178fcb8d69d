"""Positions and reviews, with sets found by brute force."""

import gzip
import json
from itertools import islice
from pathlib import Path

import pytest

from games.play.sealing import seal
from games.rules import positions as module
from games.rules.positions import claims_in, positions
from tests.support.cards import A_SET, ANOTHER_SET, CLASSIC, NOT_A_SET, all_sets, face_up, matches
from tests.support.playthroughs import STORED
from tests.support.table import BUILT_IN, Table, rules_of

RELEASED = Path(__file__).parents[2] / "hosting" / "releases" / "0.1.0.ndjson.gz"
# Brute force is slow on larger tables.
MOST_CARDS = 18


def rows_of(record):
    return list(positions(claims_in(record)))


def legal_sets(rules, row, earlier):
    last_set = set(row.get("last_set") or ())
    sets = all_sets(rules, [*face_up(row["table"]), *last_set])
    if rules.play == "puzzle":
        here = [each for each in earlier if each["table"] == row["table"]]
        return [cards for cards in sets if set(cards) not in [set(each["cards"]) for each in here]]
    return [cards for cards in sets if len(last_set & set(cards)) == rules.chain or not last_set]


@pytest.mark.parametrize("slug", BUILT_IN)
def test_every_way_of_playing_has_its_claims_and_exactly_the_legal_sets(slug):
    record, rules = json.loads((STORED / f"{slug}.json").read_text()), rules_of(slug)
    rows = rows_of(record)
    for row in rows:
        move = record["moves"][row["number"] - 1]
        assert (row["seat"], row["outcome"]) == (move["seat"], move["outcome"])
        assert len(set(row["cards"])) == rules.set_size
        assert set(row["cards"]) <= {*row["table"], *(row.get("last_set") or ())}
        is_listed = set(row["cards"]) in map(set, row["sets"])
        assert row.get("more") or is_listed == (row["outcome"] == "ok")
    judged = {
        move["number"]
        for move in record["moves"]
        if move["type"] == "claim" or (move["type"], move["outcome"]) == ("flip", "wrong")
    }
    assert judged <= {row["number"] for row in rows}
    small = [at for at, row in enumerate(rows) if len(face_up(row["table"])) <= MOST_CARDS]
    for at in small[-1:] if rules.set_size > 3 else small[:: len(small) // 6 + 1]:
        found = sorted(tuple(sorted(cards)) for cards in rows[at]["sets"])
        assert found == legal_sets(rules, rows[at], rows[:at])
    assert all(matches(rules, cards) for cards in rows[0]["sets"] + rows[-1]["sets"])


def test_the_table_is_as_players_saw_it_and_a_pause_takes_no_time():
    table, seen = Table("shuffle"), []
    for _ in range(3):
        seen.append(table.cards)
        table.wait(2)
        table.send(0, "pause")
        table.wait(60)
        table.send(0, "resume")
        table.wait(1)
        table.take_a_set(1)
    table.send(0, "resign")
    assert [(row["table"], row["took_ms"]) for row in rows_of(table.record)] == [
        (cards, 3000) for cards in seen
    ]


def test_a_huge_table_is_searched_once_and_only_as_far_as_is_shown(monkeypatch):
    table, read = Table("classic", table=81), []
    for _ in range(3):
        table.claim(0, NOT_A_SET)
    table.send(0, "resign")
    monkeypatch.setattr(module, "islice", lambda *args: read.append(1) or islice(*args))
    assert [(len(row["sets"]), row["more"]) for row in rows_of(table.record)] == [(200, True)] * 3
    assert len(read) == 1


@pytest.mark.long
def test_the_games_of_the_first_release_have_positions():
    records = list(map(json.loads, gzip.decompress(RELEASED.read_bytes()).splitlines()))
    for record in {each["ruleset"]: each for each in records if each["moves"]}.values():
        claims = {move["number"] for move in record["moves"] if move["type"] == "claim"}
        assert claims <= {row["number"] for row in rows_of(record)}


@pytest.mark.django_db
def test_the_routes_give_a_game_once_it_is_published(api, clock):
    ada, bob = api("ada"), api("bob")
    game = ada.deal(bob)
    for player, cards in ((bob, NOT_A_SET), (ada, A_SET), (bob, A_SET), (bob, ANOTHER_SET)):
        clock.shift(2)
        player.claim(game, cards)
    seal(sealed := ada.deal())
    ada.send(sealed, "resign")
    for path in (
        f"games/{each}/{part}/" for each in (game, sealed) for part in ("positions", "review")
    ):
        assert (ada.get(path).status_code, ada.get(path).json()["code"]) == (409, "not_published")
    bob.send(game, "resign")

    wrong, *taken = api().all(f"games/{game}/positions/")
    assert sorted(map(tuple, wrong.pop("sets"))) == all_sets(rules_of(), CLASSIC[:12])
    assert wrong == {
        "number": 1,
        "seat": 1,
        "table": CLASSIC[:12],
        "cards": NOT_A_SET,
        "outcome": "wrong",
        "took_ms": 2000,
    }
    # The late claim changed nothing, so it is no move.
    assert [(row["number"], row["seat"], row["took_ms"]) for row in taken] == [
        (2, 0, 4000),
        (3, 1, 4000),
    ]

    review = api().get(f"games/{game}/review/").json()
    assert [(each["name"], each["cards"]) for each in review["taken"]] == [
        ("ada", A_SET),
        ("bob", ANOTHER_SET),
    ]
    [mistake], stall = review["mistakes"], review["stalls"][0]
    assert mistake["reason"] in ada.http.client.get(f"/games/{game}/review/").text
    assert (stall["table"], stall["ended_by"]) == (CLASSIC[:12], review["taken"][0])


@pytest.mark.django_db
def test_a_long_game_comes_in_pages_and_an_undealt_one_is_empty(api):
    ada = api("ada")
    game, room = ada.deal(), ada.open()
    for _ in range(51):
        ada.claim(game, NOT_A_SET)
    ada.send(game, "resign")
    ada.send(room, "leave")
    assert len(ada.get(f"games/{game}/positions/").json()["results"]) == 50
    assert [row["number"] for row in ada.all(f"games/{game}/positions/")] == list(range(1, 52))
    assert (
        ada.all(f"games/{room}/positions/")
        == ada.get(f"games/{room}/review/").json()["taken"]
        == []
    )
