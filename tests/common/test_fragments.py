"""The parts of a page that are kept between requests."""

import re
from itertools import product

import pytest

from tests.support.classes import PUPILS, a_class
from tests.support.clients import text_of
from tests.support.inprocess import browser, caller


def keep_fragments(settings, name):
    kept = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    settings.CACHES = settings.CACHES | {"template_fragments": kept}


@pytest.mark.django_db
def test_nobody_gets_a_part_that_was_made_for_another_reader_or_page(settings):
    a_class()
    readers = [browser("teacher"), browser(next(iter(PUPILS)))]

    def pages():
        return [
            re.sub(r"\w{64}", "", reader.get(path, headers={"Accept-Language": language}).text)
            for reader, path, language in product(readers, ("/privacy/", "/checker/"), ("en", "he"))
        ]

    fresh = pages()
    keep_fragments(settings, "readers")
    assert pages() == fresh
    assert len(set(fresh)) == len(fresh)


@pytest.mark.django_db(transaction=True)
def test_no_game_gets_a_part_that_was_made_for_another(settings, clock):
    host, rival = caller("host"), caller("rival")
    games = [host.open(), host.open("consetration"), host.open(rules={"time_limit": 60})]
    games += [host.deal(), host.deal(rival)]
    readers = [(browser("host"), "en"), (browser("rival"), "he")]

    def pages():
        answers = (
            reader.get(f"/games/{game}/", headers={"Accept-Language": language})
            for (reader, language), game in product(readers, games)
        )
        return [re.sub(r'\w{64}|"now_ms": \d+', "", text_of(each)) for each in answers]

    fresh = pages()
    keep_fragments(settings, "games")
    assert pages() == fresh
