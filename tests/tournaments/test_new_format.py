"""A format is one class and one line in the table, and nothing else knows which formats exist."""

import ast
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.events import beat, games
from tests.support.inprocess import browser
from tournaments.formats.base import EventFormat
from tournaments.formats.registry import FORMATS
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Table, results
from tournaments.formats.tiebreaks import Tiebreak
from tournaments.formats.timed import TimedFormat
from tournaments.models import Tournament

ROOT = Path(__file__).parents[2]


class KingOfTheHill(EventFormat):
    """Neighbours in the standings meet, and the sets that they take are their points."""

    label = "King of the hill"
    options = EventFormat.options | {"rounds"}
    points_label = "Sets"
    tiebreaks = (Tiebreak("best", "Best", "The most sets in one game"),)

    def misfits(self, settings):
        too_long = {"rounds": "A hill has five rounds at most."}
        return super().misfits(settings) | (too_long if (settings.rounds or 0) > 5 else {})

    def suggested_rounds(self, entries):
        return 2

    def group(self, event, entries):
        order = [row.entry for row in event.standings() if row.entry in entries]
        return [order[at : at + 2] for at in range(0, len(order), 2)]

    def score(self, seeds, rounds):
        for entry in seeds:
            sets = [seat.score for _, seat in results(rounds) if seat.entry == entry]
            yield Standing(entry, sum(sets), {"best": max(sets, default=0)})


class OneDuel(TimedFormat):
    """The first two who enter play once."""

    label = "One duel"

    def begin(self, floor):
        floor.add_round([Table.of(1, sorted(floor.willing())[:2])])

    def settle(self, floor):
        return not floor.has_game_on()


@pytest.fixture
def more_formats(monkeypatch):
    monkeypatch.setitem(FORMATS, "king_of_the_hill", KingOfTheHill())
    monkeypatch.setitem(FORMATS, "one_duel", OneDuel())


def page(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    return " ".join(response.getvalue().decode().split())


def test_a_new_format_runs_an_event_from_entry_to_podium(db, more_formats, client):
    organiser = browser("org")
    form = page(organiser, "/tournaments/new/")
    assert '<option value="king_of_the_hill">King of the hill</option>' in form
    shown_for = dict(re.findall(r'name="(\w+)"[^>]* data-for="([^"]*)"', form))
    assert "king_of_the_hill" in shown_for["rounds"]
    assert "king_of_the_hill" not in shown_for["final"]

    chosen = {"name": "Hill", "format": "king_of_the_hill", "ruleset": "classic", "venue": "table"}
    chosen |= {"game_minutes": 10, "time_zone": "UTC", "check_in_minutes": 0}
    assert "five rounds at most" in organiser.post("/tournaments/new/", chosen | {"rounds": 6}).text
    desk = organiser.post("/tournaments/new/", chosen).url
    event = Tournament.objects.get()
    home, ada = event.get_absolute_url(), browser("Ada")
    ada.post(f"{home}enter/")
    for name in ("Bo", "Cy", "Di"):
        organiser.post(f"{desk}entries/", {"name": name})
    assert "2 rounds: up to 30 minutes." in page(organiser, desk)

    for number, played in enumerate(
        ([{"Ada": 9, "Bo": 1}, {"Cy": 4, "Di": 6}], [{"Ada": 2, "Di": 5}, {"Cy": 3, "Bo": 3}]), 1
    ):
        organiser.post(f"{desk}rounds/")
        assert f"Round {number} of 2" in page(organiser, desk)
        assert "Go to <strong>table 1</strong>." in page(ada, home)
        for table, scores in zip(event.played_rounds.last().tables.all(), played, strict=True):
            typed = {f"score-{s.entry_id}": scores[s.entry.name] for s in table.seats.all()}
            organiser.post(f"{desk}tables/{table.pk}/", typed)

    overview = page(client, home)
    podium = re.findall(r'class="place-(\d)"><bdi>(\w+)', overview)
    assert podium == [("1", "Ada"), ("2", "Di"), ("3", "Cy")]
    assert '>Sets</th> <th scope="col"><abbr title="The most sets in one game">Best<' in overview
    for path in ("crosstable/", "projector/", "rounds/2/", f"entries/{event.entries.first().pk}/"):
        assert "Ada" in page(client, home + path)
    assert "King of the hill" in page(client, "/tournaments/")
    sheet = page(client, f"{home}standings.csv")
    assert re.search(r"rank,name,points,best,player_id 1,Ada,11,9,\w+ 2,Di,11,6,", sheet)
    assert "2,1,Di,5,1,1" in page(client, f"{home}results.csv")
    standings = client.get(f"/api/v1{home}standings/").json()["results"]
    assert standings[0]["tiebreaks"] == {"best": 9}


@pytest.mark.django_db(transaction=True)
def test_a_new_format_may_run_by_the_clock(more_formats, online, wait, client):
    desk, a, b = online("AB", format="one_duel")
    desk.post("rounds/")
    assert "Your game is on." in page(browser("A"), f"/{desk.path}")
    wait(5)
    beat(b, a, games(desk)[0])
    wait(1)
    assert 'class="place-1"><bdi>B<' in page(client, f"/{desk.path}")


def test_a_new_format_needs_no_migration(db, more_formats):
    call_command("makemigrations", "tournaments", "--check", "--dry-run")


# "knockout" is also a column of `Round`, so in quotes it proves nothing.
KEYS = "|".join(FORMATS.keys() - {"knockout"})
NAMES_A_FORMAT = re.compile(
    # A comparison with the key, the key in quotes, or a format's own template.
    rf"""\.format\s*(==|!=|in\b|not in\b)|["']({KEYS})["']|formats/\w+\.html"""
)
CLASSES = {type(kind).__name__ for kind in FORMATS.values()} | {"Format"}
API_EXAMPLE = '{"name": "Club night", "format": "swiss"'


def ways_of_naming_a_format(path):
    text = path.read_text()
    for line in text.splitlines():
        if NAMES_A_FORMAT.search(line) and API_EXAMPLE not in line:
            yield line.strip()
    for node in ast.walk(ast.parse(text)) if path.suffix == ".py" else ():
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("tournaments"):
            yield from CLASSES.intersection(each.name for each in node.names)


def test_nothing_outside_the_formats_names_one():
    files = [
        path
        for folder in ("tournaments", "templates/tournaments")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js")
        and {"formats", "migrations"}.isdisjoint(path.relative_to(ROOT).parts)
    ]
    assert len(files) > 70
    assert [(path.name, way) for path in files for way in ways_of_naming_a_format(path)] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "from tournaments.formats.arena import Arena"),
        ("a.py", "from tournaments.formats.event import Format"),
        ("a.py", "is_it = event.format in some"),
        ("a.html", "{% if kind != 'time_trial' %}"),
        ("a.js", 'if (format === "swiss") {}'),
    ],
)
def test_that_check_sees_each_way_of_naming_one(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert list(ways_of_naming_a_format(tmp_path / name))
