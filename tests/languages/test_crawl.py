"""Crawls a site on which much has happened. Nobody there has a name in Latin letters."""

import re
from datetime import timedelta
from string import ascii_letters

import polib
import pytest
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone

from config.common.zones import zone_choices
from config.hosting import catalogues
from games.learn.study import study_new_games
from games.models import Ruleset
from tests.support.cards import NOT_A_SET
from tests.support.classes import a_class
from tests.support.clients import PASSWORD
from tests.support.clubs import Clubhouse
from tests.support.crawling import crawl, read
from tests.support.events import Desk
from tests.support.inprocess import browser, caller, contest, solo
from tests.support.seasons import League
from tests.support.services import find_program
from tests.support.wording import english_in
from tournaments.formats.registry import FORMATS

# Django's own Russian supplies the months, which are in no catalogue of Tercet's.
PSEUDO = "ru"
CYRILLIC = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
NOT_WORDS = re.compile(r"(%\(\w+\)\w|%\w|\{\w*\}|<[^<>]+>|&\w+;)")
ZONES = {label for _, label in zone_choices()}
ADDRESS_OR_CODE = re.compile(r"\S*testserver\S*|^[A-Z0-9]{7}$")
ANYA, BORIS, PUPIL = "Юля", "Женя", "ёжик"


@pytest.fixture
def pseudo_language(need, settings, tmp_path):
    """Every marked message in Cyrillic letters, so that Latin ones show what is unmarked."""

    def disguised(text):
        parts = NOT_WORDS.split(text)
        parts[::2] = [part.translate(CYRILLIC) for part in parts[::2]]
        return "".join(parts)

    need(lambda: find_program("xgettext", package="gettext"))
    (tmp_path / "scratch").mkdir()
    catalogue = polib.pofile(catalogues.extract(tmp_path / "scratch"))
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=1; plural=0;",
    }
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: disguised(entry.msgid_plural)}
        elif entry.msgctxt != "date format":
            entry.msgstr = disguised(entry.msgid)
    (folder := tmp_path / PSEUDO / "LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(folder / "django.mo")
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (PSEUDO, "Pseudo")]


@pytest.fixture
def starts(api, clock):
    """Fills the site, and returns the addresses from which to crawl it."""
    anya, boris = api(ANYA), api(BORIS)
    progress = run_class(anya, clock)
    games = [contest(clock, [anya, boris], sets) for sets in ((3, 1), (1, 2))]
    games += [solo(clock, anya, seconds) for seconds in (30, 20)]
    games.append(wrong := anya.deal(boris, rules={"target": 1}))
    anya.claim(wrong, NOT_A_SET)
    boris.play_out(wrong)
    games.append(anya.post("daily/puzzle/attempt/").json()["id"])
    clock.shift(20)
    anya.send(games[-1], "resign")
    unfinished = [
        anya.open(rated=True),
        boris.open(),
        boris.deal(anya, ruleset="consetration", deck=None),
    ]
    own = Ruleset.objects.create(name="Игра", slug="1", owner_id=anya.id)
    place = f"games/{unfinished[0]}/chat/"
    said = boris.post(place, {"preset": "hello"}).json()["id"]
    anya.post("reports/", {"username": BORIS, "reason": "Грубо", "message": said})
    anya.request("PUT", f"{place}mutes/{BORIS}/")
    study_new_games(100)
    events = [run_event(anya, boris, code) for code in FORMATS]
    rival, other = api("Оля"), api("Коля")
    rival.post(f"challenges/{anya.challenge(rival)}/decline/")
    anya.challenge(boris)
    anya.post("queue/classic/")
    rival.challenge(anya, rated=True)
    other.challenge(anya)
    club, other_club = Clubhouse(ANYA, BORIS, "Оля", name="Совы"), Clubhouse(BORIS, name="Ежи")
    club.remove("Оля")
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    club.event(name="Вечер", repeat="weekly", starts_at=tomorrow)
    run_seasons(club, boris)
    club.founder.post(f"{other_club.path}reports/", {"reason": "Грубо"})
    return [
        reverse("notices"),
        reverse("club_invitation", args=[other_club.code]),
        progress,
        *("/", f"/rulesets/{own.slug}/", "/accounts/password/reset/", "/drills/1111/"),
        *(f"/games/{game}/" for game in games + unfinished),
        *(f"/games/{game}/{part}/" for game in games for part in ("summary", "review", "rules")),
        *(f"/{event.path}" for event in events),
    ]


def run_class(teacher, clock):
    """Two weeks of a pupil's games, so that the pages of progress have their charts."""
    club = a_class({PUPIL: "Маша"}, teacher.name, "Класс")
    for task in ("tutorial", "daily"):
        teacher.post(f"clubs/{club.id}/practice/", {"task": task})
    player = caller(PUPIL)
    for _week in range(2):
        game = player.deal()
        player.claim(game, NOT_A_SET)
        player.take_sets(game, 3)
        player.send(game, "resign")
        clock.shift(7 * 24 * 3600)
    return f"/clubs/{club.id}/progress/"


def run_seasons(club, member):
    """One that has champions, and one with a dropped result and a waiting claim."""
    last, current = (League(club.founder, club.id, name="Весна", best=1) for _ in range(2))
    for league in (last, current, current):
        league.night({"Даша": 2, "Юра": 2, "Яша": 1}, name="Кубок")
    Desk.ok(last.change(closed=True))
    Desk.ok(member.post(f"{club.path}claims/", {"player_id": current.player("Юра")}), 201)


def run_event(organiser, player, code):
    if not FORMATS[code].has_rounds:
        desk = Desk(organiser, name="Кубок", format=code, venue="online", minutes=30)
        desk.seat(organiser, player)
        desk.ok(desk.post("rounds/"), 201)
        return desk
    desk = Desk(organiser, "БГДЖЗ", name="Кубок", format=code)
    for table in desk.start():
        if len(table) == 2:
            desk.ok(desk.result(table, 5, 2))
    desk.start()
    return desk


def readers(language):
    """Somebody who has played and organised, and a stranger."""
    user = browser(ANYA, is_staff=True, is_superuser=True).get("/").wsgi_request.user
    user.set_password(PASSWORD)
    user.save()
    player = Client(headers={"accept-language": language})
    assert player.post("/accounts/login/", {"login": ANYA, "password": PASSWORD}).status_code == 302
    return player, Client()


def english_on(pages):
    found = {}
    for (_, address), page in pages.items():
        for text in page.texts:
            if text.strip() not in ZONES and english_in(ADDRESS_OR_CODE.sub("", text)):
                found.setdefault(" ".join(text.split()), address)
    return found


def all_pages(starts, language):
    """By reader and address."""
    pages = {
        (client, address): page
        for client in readers(language)
        for address, page in crawl(client, starts, language).items()
    }
    pupil = browser(PUPIL)
    for address in ("/", "/progress/", "/daily/puzzle/"):
        pages[pupil, address] = read(pupil, address, language)
    reached = {resolve(address.partition("?")[0]).url_name for _, address in pages}
    assert reached >= {"checker", "crosstable", "desk", "replay", "score_slips", "tokens"}
    assert reached >= {"season", "season_settings", "season_projector", "club_player"}
    assert len(reached) > 40
    return pages


def test_no_page_has_unmarked_text(starts, pseudo_language):
    assert english_on(all_pages(starts, PSEUDO)) == {}


@pytest.mark.long
def test_real_languages_leave_no_english_and_no_decimal_comma_where_programs_read(starts):
    """Hebrew and Chinese also show a message that Django or allauth has not translated."""

    def with_commas(page):
        return [each for each in page.values if re.search(r"\d,\d", each[2] or "")]

    hebrew = all_pages(starts, "he")
    chinese = {where: read(*where, "zh-hans") for where in hebrew}
    assert english_on(hebrew) | english_on(chinese) == {}
    # Chinese has a decimal point, so its commas are those that belong there.
    for where, page in chinese.items():
        assert with_commas(read(*where, "de")) == with_commas(page), where
