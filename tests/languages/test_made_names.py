"""The names that the site makes: stored in English, and shown in the reader's language."""

import json
import re

import pytest
from django.conf import settings as site
from django.test import Client
from django.utils import translation

from accounts.friendly_names import all_friendly_names
from accounts.models import User
from accounts.names import clean_nickname
from games.daily import schedule
from games.daily.models import Kind
from games.models import Game, Ruleset, Seat
from games.sentences import refusals
from games.sentences.players import player_name
from games.titles import PLAY_OFF, game_title
from tests.support.translating import CODE, offer_marked_language
from tournaments.formats.registry import FORMATS


@pytest.fixture
def reader(db, settings, monkeypatch):
    offer_marked_language(
        settings, monkeypatch, {"%(adjective)s-%(animal)s": "%(animal)s %(adjective)s"}
    )
    yield Client(headers={"accept-language": CODE})
    translation.deactivate()


def start_of(response):
    return json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', response.text)[1])


def test_rest_translates_a_built_in_ruleset_and_nobody_s_own(reader):
    own = Ruleset.objects.create(name="Classic", description="My own rules.")
    built_in = reader.get("/api/v1/rulesets/classic/").json()
    assert (built_in["slug"], built_in["name"]) == ("classic", "«Classic»")
    assert built_in["description"].startswith("«")
    shown = reader.get(f"/api/v1/rulesets/{own.slug}/").json()
    assert (shown["name"], shown["description"]) == ("Classic", "My own rules.")
    with translation.override(CODE):
        assert [str(Ruleset.objects.get(slug="classic")), str(own)] == ["«Classic»", "Classic"]
    assert Client().get("/api/v1/rulesets/classic/").json()["name"] == "Classic"


def test_a_game_is_stored_in_english_and_its_page_gets_the_reader_s_names(reader):
    page = reader.post("/games/", {"ruleset": "classic", "company": "bot"}, follow=True)
    start = start_of(page)
    assert Game.objects.get().ruleset_name == start["game"]["ruleset_name"] == "Classic"
    assert Seat.objects.get(number=1).name == start["game"]["players"][1]["name"] == "Beginner bot"
    assert (start["titles"]["classic"], start["titles"]["tiny"]) == ("«Classic»", "«Tiny»")
    assert start["names"]["Beginner bot 8"] == "«Beginner bot» 8"
    assert "<title>«Classic»" in page.text
    english = start_of(Client().get(Game.objects.get().get_absolute_url()))
    assert english["titles"] == english["names"] == {}


@pytest.mark.parametrize("kind", Kind)
def test_the_title_that_a_daily_stores_is_translated(reader, kind):
    stored = kind.title_for(schedule.find("puzzle", None))
    with translation.override("en"):
        assert game_title("puzzle", stored, None) == stored
    with translation.override(CODE):
        assert game_title("puzzle", stored, None) == f"«{stored.replace('Puzzle', '«Puzzle»')}»"
        assert game_title("puzzle-0123456789", stored, None) == stored


@pytest.mark.parametrize("kind", FORMATS.values())
def test_the_title_that_an_event_stores_is_translated_but_for_its_name(reader, kind):
    stored = kind.game_title("Classic", 2)
    with translation.override("en"):
        assert game_title("classic", stored, "event") == stored
    with translation.override(CODE):
        shown = game_title("classic", stored, "event")
        assert shown == (stored if stored == "Classic" else f"«{stored}»")
        assert game_title("classic", PLAY_OFF, "event") == "«Play-off»"


def test_only_the_site_s_own_names_for_players_are_translated(reader):
    said = refusals.somebody_was_first(name="Expert bot")
    with translation.override(CODE):
        assert player_name("Deleted player") == "«Deleted player»"
        assert [player_name(name) for name in ("Classic", "Casual bot fan")] == [
            "Classic",
            "Casual bot fan",
        ]
        assert str(said) == "««Expert bot» was first.»"
    assert said.params == {"name": "Expert bot"}


def test_a_guest_s_name_is_in_their_language_and_their_username_is_not(reader):
    reader.post("/games/", {"ruleset": "classic", "company": "friends"})
    guest = User.objects.get()
    assert re.fullmatch("[a-z]+ [a-z]+", guest.nickname)
    assert re.fullmatch(r"[a-z]+-[a-z]+-\d{5}", guest.username)


@pytest.mark.parametrize(("chosen", "then"), [(None, "[a-z]+ [a-z]+"), ("Ada", "Ada")])
def test_a_made_up_name_follows_a_change_of_language_and_a_chosen_one_stays(reader, chosen, then):
    visitor = Client()
    visitor.get("/")
    if chosen:
        visitor.post("/accounts/name/", {"name": chosen})
    visitor.post("/accounts/language/", {"language": CODE})
    assert re.fullmatch(then, visitor.get("/accounts/name/").context["form"].initial["name"])


def test_adjectives_go_with_the_animals_of_their_group(monkeypatch):
    words = {"agile": "kluger|kluge", "alpaca": "Fuchs Dachs|Eule"}
    monkeypatch.setattr(
        "accounts.friendly_names.pgettext", lambda context, text: words.get(text.split()[0], text)
    )
    assert all_friendly_names() == {"kluger-Fuchs", "kluger-Dachs", "kluge-Eule"}


@pytest.mark.parametrize("language", dict(site.LANGUAGES))
def test_every_language_has_many_guest_names_that_a_person_could_choose(db, language):
    with translation.override(language):
        names = sorted(all_friendly_names(), key=len)
    assert len(names) >= 400
    assert [name for name in names if set(name) & set("|,、\uff0c")] == []
    assert clean_nickname(names[-1]) == names[-1]
