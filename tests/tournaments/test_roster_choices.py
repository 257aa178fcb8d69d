"""Pointing at columns, rows and encodings, through the API and on the page."""

# ruff: noqa: RUF001 (other alphabets are meant)

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User

CYRILLIC = "7Б;осень\nЛис;Анна\nКот;Олег".encode("cp1251")
NAMES = ["Анна Лис", "Олег Кот"]
CHOICES = "column=2&column=1&from_row=2&encoding=windows-1251"


def test_a_preview_stores_nothing_and_answers_as_adding_does(new_desk):
    desk = new_desk()
    previewed = desk.post(f"roster/?{CHOICES}&preview=true", CYRILLIC).json()
    assert (desk.ids, desk.event["private"]) == ({}, False)
    assert previewed == desk.post(f"roster/?{CHOICES}", CYRILLIC).json()
    assert previewed["added"] == NAMES
    assert set(desk.ids) == set(NAMES)


def test_a_note_has_a_row_only_if_it_is_about_one(new_desk):
    notes = new_desk().post("roster/", "Name\nZoë\nTotal".encode("cp1252")).json()["notes"]
    assert [{key: note[key] for key in note if key != "detail"} for note in notes] == [
        {"code": "assumed_encoding"},
        {"code": "summary", "row": 3},
    ]


@pytest.mark.parametrize(
    "query",
    ["column=0", "column=b", "from_row=0", "encoding=elvish", "encoding=zip", "previwe=true"],
)
def test_a_bad_parameter_is_named_and_nothing_is_stored(new_desk, query):
    desk = new_desk()
    answer = desk.post(f"roster/?{query}", b"Mia")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [query.split("=")[0]])
    assert desk.ids == {}


def test_the_choices_may_be_fields_beside_an_uploaded_file(new_desk, client):
    desk = new_desk()
    fields = {"column": [2, 1], "from_row": 2, "encoding": "cp1251", "preview": "true"}
    answer = client.post(
        f"/api/v1/{desk.path}roster/",
        fields | {"file": SimpleUploadedFile("7b.csv", CYRILLIC)},
        headers=desk.caller.headers,
    )
    assert (answer.json()["added"], desk.ids) == (NAMES, {})


def test_the_format_parameter_is_not_taken_for_a_misspelt_choice(new_desk):
    assert new_desk().post("roster/?format=json", b"Mia").json()["added"] == ["Mia"]


@pytest.fixture
def desk(new_desk, client):
    desk = new_desk()
    client.force_login(User.objects.get(is_guest=False))
    return desk


def upload(client, desk, data):
    return client.post(
        f"/{desk.path}desk/roster/", {"file": SimpleUploadedFile("a.csv", data)}
    ).text


def press(client, desk, page, button):
    """As a browser without scripts does."""
    own = re.search(rf'{button}[^>]*formaction="(.*?)"', page)
    query = own or re.search(r'action="(\?.*?)"', page)
    fields = {"previewed": re.search(r'name="previewed" value="(.*?)"', page)[1]}
    url = f"/{desk.path}desk/roster/{html.unescape(query[1])}"
    return client.post(url, fields if own else fields | {button: ""}).text


def test_the_page_asks_for_columns_and_needs_the_file_only_once(desk, client):
    page = upload(client, desk, CYRILLIC)
    assert "Which columns have the names?" in page
    for button in ("column-2", "column-1", "row-2", "encoding-cp1251"):
        page = press(client, desk, page, f'id="roster-{button}"')
    assert desk.ids == {}
    press(client, desk, page, "confirmed")
    assert set(desk.ids) == set(NAMES)


def test_the_page_offers_to_take_a_duplicate_as_somebody_else(desk, client):
    page = upload(client, desk, b"Kim Ng\nKim Ng")
    press(client, desk, press(client, desk, page, 'class="link"'), "confirmed")
    assert set(desk.ids) == {"Kim Ng", "Kim Ng (2)"}


def test_the_largest_file_comes_back_from_its_preview(desk, client):
    data = b"Name,Remarks\n" + b"".join(b"P%d,%s\n" % (n, b"x" * 100_000) for n in range(10))
    press(client, desk, upload(client, desk, data.ljust(1024 * 1024, b"\n")), "confirmed")
    assert len(desk.ids) == 10


def test_cells_and_notes_stay_text_on_the_page(desk, client):
    page = upload(client, desk, b"<i>Club</i>\nName,<i>x\n<i>Mia</i>,1\n<i>Mia</i>,1")
    assert "&lt;i&gt;Mia" in page
    assert "<i>" not in page
