import re

import pytest
from django.urls import URLResolver, get_resolver

from config.common.templatetags.navigation import ACCOUNT_FOLDERS, FIRST, MORE
from tests.support.classes import a_class
from tests.support.inprocess import browser

# Forms' targets, files and redirects, and the pages that only the footer leads to.
IN_NO_SECTION = {"admin", "api", "challenges", "chat", "previews", "privacy", "queue"}


def sections(response):
    """The links of the site's navigation, each with whether it is marked."""
    (nav,) = re.findall(r'<nav class="site-nav".*?</nav>', response.text, re.DOTALL)
    links = re.findall(r"<a ([^>]*)>(?:<svg.*?</svg>)?([^<]+)</a>", nav)
    return {label: 'aria-current="page"' in attributes for attributes, label in links}


def marked(response):
    in_menu = '<summary aria-current="true"><bdi>' in response.text
    labels = [label for label, is_marked in sections(response).items() if is_marked]
    return [*labels, "own name"] if in_menu else labels


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"{prefix}{each.pattern}"


def test_a_page_marks_its_section_and_no_other(api):
    game, club, ada = api("ada").open(), a_class(teacher="ada"), browser("ada")
    expected = {
        "Play": ["/", f"/games/{game}/"],
        "Daily": ["/daily/", "/daily/archive/"],
        "Lobby": ["/lobby/"],
        "Learn": ["/learn/", "/checker/", "/drills/"],
        "Tournaments": ["/tournaments/", "/tournaments/new/"],
        "Clubs": ["/clubs/", "/classes/", f"/clubs/{club.id}/"],
        "Rankings": ["/rankings/", "/bests/", "/team-bests/"],
        "Variants": ["/rulesets/tiny/", "/designer/upload/"],
        "own name": ["/accounts/", "/users/", "/users/ada/"],
    }
    for section, addresses in expected.items():
        for address in addresses:
            assert marked(ada.get(address)) == [section], address


def test_every_folder_of_pages_has_one_section():
    found = (re.match(r"([a-z-]+)/", route) for route in routes(get_resolver().url_patterns))
    folders = {each[1] for each in found if each} - IN_NO_SECTION
    placed = [*ACCOUNT_FOLDERS, *(folder for each in FIRST + MORE for folder in each.folders)]
    assert sorted(placed) == sorted(["", *folders])


@pytest.mark.django_db
def test_an_error_page_has_every_section_and_marks_none(client):
    response = client.get("/daily/no/such/page/here/")
    assert response.status_code == 404
    assert list(sections(response).values()) == [False] * 8


@pytest.mark.django_db
def test_a_pupil_has_only_the_sections_that_are_open_to_them():
    a_class({"zesty-quokka": "Zoe"})
    response = browser("zesty-quokka").get("/progress/")
    assert sections(response) == {"Play": False, "Daily": False, "Learn": True}
