"""Every language is whole and in step with the code. `make translations` finds what is new."""

from pathlib import Path

import polib
import pytest

from config.hosting import catalogues
from tests.support.catalogues import faults_of, forms_of, key_of, plural_count
from tests.support.services import find_program

FILES = {
    path.parts[-3]: path for path in sorted(Path(__file__).parents[2].glob("locale/*/*/django.po"))
}


def test_the_site_offers_its_languages_under_their_own_names(settings):
    names = ["English", "Deutsch", "Español", "Français", "עברית", "Nederlands", "简体中文"]
    assert {name for _, name in settings.LANGUAGES} >= set(names)
    assert len(FILES) == len(settings.LANGUAGES) - 1


@pytest.mark.parametrize("language", FILES)
def test_every_message_is_translated_and_compiled(language):
    catalogue = polib.pofile(FILES[language])
    plurals = plural_count(catalogue)
    faults = [f"{e.msgid!r} {fault}" for e in catalogue for fault in faults_of(e, plurals)]
    assert faults == []
    compiled = polib.mofile(FILES[language].with_suffix(".mo"))
    assert {key_of(e): forms_of(e) for e in compiled} == {key_of(e): forms_of(e) for e in catalogue}


@pytest.mark.processes
def test_the_catalogues_have_exactly_the_messages_of_the_code(need, tmp_path):
    need(lambda: find_program("xgettext", package="gettext"))
    in_the_code = set(map(key_of, polib.pofile(catalogues.extract(tmp_path))))
    assert ("ruleset", "Classic", "") in in_the_code
    for path in FILES.values():
        assert set(map(key_of, polib.pofile(path))) ^ in_the_code == set(), path


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"msgstr": ""}, "is missing"),
        ({"msgstr": "<b>%(name)s</b> gewinnt", "flags": ["fuzzy"]}, "is fuzzy"),
        ({"msgstr": "<b>%(Name)s</b> gewinnt"}, "differs in the placeholders"),
        ({"msgstr": "<b>%(name)s gewinnt"}, "differs in its HTML tags"),
        ({"msgstr": '<b>%(name)s</b> "gewinnt"'}, "has the signs"),
        ({"msgstr": "<b>%(name)s</b> gewinnt 100 %"}, "has the signs"),
        ({"msgid_plural": "Ties", "msgstr_plural": {0: "Gleichstand"}}, "needs 2 forms"),
    ],
)
def test_the_check_sees_each_kind_of_fault(fields, fault):
    [found] = faults_of(polib.POEntry(msgid="<b>%(name)s</b> wins", **fields), 2)
    assert found.startswith(fault)
