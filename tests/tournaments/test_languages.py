"""What changes with the reader's language, apart from the words, and what must not."""

from datetime import UTC, datetime

import pytest
from django.utils import translation

from tests.support.inprocess import browser, moderate
from tests.support.translating import CODE, offer_marked_language
from tournaments.forms import EventForm
from tournaments.log.sentences import with_names
from tournaments.models import Tournament
from tournaments.templatetags.events import plural_count, points


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["2.25", "2½", "−3"]),
        ("de", ["2,25", "2½", "−3"]),
        ("he", ["\u20682.25\u2069", "\u20682½\u2069", "\u2068−3\u2069"]),
    ],
)
def test_points_follow_the_language(language, written):
    with translation.override(language):
        assert [points(figure) for figure in (2.25, 2.5, -3)] == written


def test_only_exactly_one_point_is_singular():
    assert [plural_count(figure) for figure in (0, 0.5, 1.0, 1.5, 3)] == [0, 2, 1, 2, 3]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "nl", "he", "zh-hans"])
def test_the_start_time_is_written_and_read_as_browsers_do(new_desk, language):
    event = Tournament.objects.get(pk=new_desk().id)
    event.starts_at = datetime(2030, 2, 3, 16, 5, tzinfo=UTC)
    with translation.override(language):
        assert 'value="2030-02-03T16:05"' in str(EventForm(event.owner, None, event)["starts_at"])
        form = EventForm(event.owner, {"starts_at": "2030-02-03T16:05", "time_zone": "UTC"}, event)
        form.full_clean()
    assert form.cleaned_data["starts_at"] == event.starts_at


def test_the_log_words_a_format_for_its_reader_and_leaves_english_as_it_was(new_desk):
    desk = new_desk(format="swiss")
    desk.caller.request("PATCH", desk.path, {"format": "knockout"})
    assert [desk.all("log/")[0][side] for side in ("before", "after")] == ["swiss", "knockout"]
    event = Tournament.objects.get()
    with translation.override("de"):
        assert (
            with_names(event, [event.actions.latest("id")])[0].after == event.get_format_display()
        )


def test_the_log_isolates_a_hebrew_name_on_its_page_alone(new_desk):
    desk = new_desk(["דנה"])
    assert "\u2068דנה\u2069" in browser("org").get(f"/{desk.path}desk/log/").text
    assert desk.all("log/")[0]["after"] == "דנה"


def test_a_deleted_player_is_one_in_the_reader_s_language(new_desk, api, settings, monkeypatch):
    offer_marked_language(settings, monkeypatch)
    desk, zelda = new_desk("A"), api("Zelda")
    desk.seat(zelda)
    desk.result(desk.start()[0], 1, 5)
    moderate("delete_accounts", zelda.id, model="accounts/user")
    with translation.override("en"):
        page = browser("org").get(f"/{desk.path}", headers={"accept-language": CODE}).text
    assert page.count("«Deleted player»") == page.count("Deleted player") > 0
    assert desk.standings()[0][1] == "Deleted player"
