"""The log is stored as codes, and the lines that a release stored as text stay readable."""

from importlib import import_module

from django.apps import apps

from games.models import DELETED_NAME
from tests.support.inprocess import browser, everything_stored, moderate
from tournaments.log.codes import Logged
from tournaments.log.sentences import with_names
from tournaments.models import Action, Entry, Tournament


def lines(desk):
    return [(line["what"], line["before"], line["after"]) for line in desk.all("log/")]


def test_lines_are_stored_without_english_and_read_as_sentences(new_desk):
    desk = new_desk("ABC", format="knockout")
    desk.caller.request("PATCH", desk.path, {"game_minutes": 5})
    desk.start("BC")
    desk.result("BC", 0, None)
    desk.withdraw("A")
    assert lines(desk)[:5] == [
        ("Withdrew A", "status: entered", "status: withdrawn"),
        ("Entered table 2 of round 1", "", "B 0 (goes on), C absent"),
        ("Started round 1 by hand", "", "A (bye); B v C"),
        ("Changed “game minutes”", "10", "5"),
        ("Added entries", "", "C"),
    ]
    assert set(Action.objects.values_list("what", "before", "after")) == {("", "", "")}


def test_every_code_has_a_sentence(new_desk):
    event = Tournament.objects.get(pk=new_desk().id)
    params = {"entry": 1, "round": 1, "table": 1, "setting": "name"}
    for line in with_names(event, [Action(code=code, params=params) for code in Logged]):
        assert line.what[0].isupper()
        assert "%" not in line.what


def test_a_line_of_text_shows_the_name_that_an_entry_has_now(new_desk):
    desk = new_desk("A")
    Tournament.objects.get().log(f"Gave {Entry.objects.get().mention} 100% of the cake", 1, 2)
    browser("org").post(f"/{desk.path}desk/entries/{desk.ids['A']}/", {"name": "Ada"})
    assert lines(desk)[:2] == [("Renamed Ada", "A", "Ada"), ("Gave Ada 100% of the cake", "1", "2")]


def test_a_name_that_looks_like_a_mention_stays_as_it_was_typed(new_desk):
    desk = new_desk("A")
    event = Tournament.objects.get()
    typed = f"Cup [user {event.owner_id}] [entry 999]"
    desk.caller.request("PATCH", desk.path, {"name": typed})
    browser("org").post(f"/{desk.path}desk/entries/{desk.ids['A']}/", {"name": typed})
    assert lines(desk)[:2] == [
        (f"Renamed {typed}", "A", typed),
        ("Changed “name”", event.name, typed),
    ]


def test_deleting_an_account_takes_its_names_out_of_new_lines_and_a_releases(new_desk):
    desk = new_desk(["Zelda Smith", "Bob"])
    zelda, bob = Entry.objects.all()
    for entry, before in ((zelda, "Zelda Smyth"), (bob, "Rob")):
        Action.objects.create(
            tournament_id=desk.id, what=f"Renamed {entry.mention}", before=before, after=entry.name
        )
    import_module("tournaments.migrations.0004_log_codes").give_renamings_a_code(apps, None)
    browser("org").post(f"/{desk.path}desk/entries/{zelda.pk}/", {"name": "Zelda S"})
    assert lines(desk)[2] == ("Renamed Zelda S", "Zelda Smyth", "Zelda Smith")
    browser("zed").post(zelda.seat_path)
    zelda.refresh_from_db()
    moderate("delete_accounts", zelda.user_id, model="accounts/user")
    assert "zelda" not in everything_stored().lower()
    assert ("Renamed Bob", "Rob", "Bob") in lines(desk)
    assert ("Added entries", "", DELETED_NAME) in lines(desk)
