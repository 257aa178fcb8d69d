"""An event's overview, whose lists are made once for all who look at it."""

import gc
import re
import weakref

from django.db.models.signals import post_init
from django.utils import translation

from tests.support.clients import text_of
from tests.support.events import Desk
from tests.support.inprocess import browser
from tests.support.server import in_default_mode_only
from tournaments import overview
from tournaments.models import Table, Tournament


def own_rows(html):
    rows = re.findall(r'<tr class="own">(.*?)</tr>', html, re.DOTALL)
    return [re.findall(r"<bdi[^>]*>(.*?)</bdi>", row) for row in rows]


def key_of(page):
    return re.search(r'data-own="(\w+)"', page)[1]


def test_a_crowd_shares_the_lists_and_each_finds_their_own_row(new_desk, api, monkeypatch):
    desk = new_desk()
    desk.seat(api("first"))
    desk.ok(desk.post("roster/", b"".join(b"Player %d\n" % number for number in range(108))))
    desk.seat(api("last"))
    desk.start()
    made, make = [], overview.Overview
    monkeypatch.setattr(overview, "Overview", lambda event: made.append(event) or make(event))
    first, last, stranger = (
        text_of(browser(name).get(f"/{desk.path}")) for name in ("first", "last", "stranger")
    )
    assert len(made) == 1
    assert own_rows(first) == [["first"], ["first", "Player 54"]]
    assert own_rows(last) == [["last"]]
    assert own_rows(stranger) == []
    assert ">last<" not in first + stranger


def test_it_reads_its_tables_once_and_keeps_only_their_text(new_desk, django_assert_num_queries):
    (desk := new_desk("ABCD")).start()
    shared, read = overview.Overview(Tournament.objects.get(id=desk.id)), []

    def note(instance, **_):
        read.append(weakref.ref(instance))

    post_init.connect(note, Table)
    shared.parts()
    post_init.disconnect(note, Table)
    gc.collect()
    assert [table() for table in read] == [None, None]
    with django_assert_num_queries(0):
        assert ">D<" in shared.parts_for(None, None)["pairings"]


def test_a_large_events_bracket_is_never_behind_its_page(new_desk, monkeypatch):
    monkeypatch.setattr(overview, "ROWS_SHOWN", 2)
    desk = new_desk("ABCD", format="knockout")
    first, _second = desk.start()
    before = key_of(text_of(browser("stranger").get(f"/{desk.path}")))
    desk.result(first, 3, 1)
    assert key_of(text_of(browser("stranger").get(f"/{desk.path}"))) != before


def test_a_page_is_fetched_again_only_for_a_change_of_its_own(new_desk, api):
    desk = new_desk("BCD", rounds=2)
    desk.seat(api("A"))
    client, keys = browser("A"), []

    def has_changed():
        keys.append(key_of(text_of(client.get(f"/{desk.path}"))))
        return keys[-2:] != [keys[-1]] * 2

    has_changed()
    desk.start("AB", "CD")
    assert has_changed()
    desk.result("AB", 3, 1)
    assert has_changed()
    # This ends the round, which the shared parts say.
    desk.result("CD", 3, 1)
    assert not has_changed()
    desk.result("AB", None, 1)
    assert has_changed()
    desk.post("pause/")
    assert has_changed()


def test_the_socket_sends_the_lists_and_a_players_game(server):
    organiser, player = server.players("gallery-host", "gallery-player")
    desk = Desk(organiser, ["<b>Ada"], venue="online")
    address = f"/ws/{desk.path}?overview=0"
    with player.socket_at(address) as own, server.nobody().socket_at(address) as strangers:
        before = strangers.next("overview")
        assert "&lt;b&gt;Ada" in before["parts"]["standings"]
        own.next("overview")
        desk.seat(player)
        assert "gallery-player" in own.next("overview")["parts"]["standings"]
        strangers.next("overview")
        desk.start()
        [table] = desk.tables.values()
        assert own.next("overview")["game"] == table["game"]
        started = strangers.next("overview")
        assert started["game"] is None
        assert table["game"] in started["parts"]["pairings"]
        assert key_of(server.http.get(f"/{desk.path}").text) == started["own"] != before["own"]


@in_default_mode_only
def test_later_lists_come_in_the_readers_language_too(server):
    [organiser] = server.players("gallery-in-german")
    desk, reader = Desk(organiser, "AB"), server.nobody()
    reader.headers = {"Accept-Language": "de"}
    with reader.socket_at(f"/ws/{desk.path}?overview=0") as socket:
        socket.next("overview")
        desk.start()
        standings = socket.next("overview")["parts"]["standings"]
    with translation.override("de"):
        assert f"<h2>{translation.gettext('Standings')}</h2>" in standings
    assert "Standings" not in standings
