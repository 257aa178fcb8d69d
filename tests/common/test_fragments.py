"""The parts of a page that are kept between requests."""

import re
from itertools import product

import pytest

from tests.support.classes import PUPILS, a_class
from tests.support.inprocess import browser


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
    kept = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": __name__}
    settings.CACHES = settings.CACHES | {"template_fragments": kept}
    assert pages() == fresh
    assert len(set(fresh)) == len(fresh)
