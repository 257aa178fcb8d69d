"""The scripts' text reaches the translators: it is marked, and xgettext finds the marks."""

import json
import re
import shutil
import subprocess

import pytest
from django.conf import settings

SCRIPTS = sorted(
    path
    for app in ("config/common", "games", "tournaments")
    for path in (settings.RESOURCE_DIR / app / "static" / "js").glob("*.js")
)
STRING = r'"(?:[^"\\\n]|\\.)*"'
COMMENT_OR_TEXT = re.compile(rf"//.*|/\*[\s\S]*?\*/|({STRING}|`[^`]*`)")
CALL = re.compile(rf"\b(n?p?gettext)\(((?:\s*{STRING},?)*)")
# A capitalised word that goes on or ends a sentence, or words after a value: `${name} wins`.
PROSE = re.compile(r'^["`] ?[A-Z][a-z]+[ .,:!?…]|[a-z] [a-z]+[.!?…]["`]$|\}:? [a-z]+\b')
FOR_DEVELOPERS = re.compile(r"new Error\(.*")


def without_comments(source):
    return COMMENT_OR_TEXT.sub(lambda found: found[1] or "", source)


def marked_in(source):
    """Each call's context, message and plural, as far as it has them."""
    for function, arguments in CALL.findall(without_comments(source)):
        texts = re.findall(STRING, arguments)[: len(function) - len("gettext") + 1]
        yield tuple(map(json.loads, texts))


def unmarked_in(source):
    rest = FOR_DEVELOPERS.sub("", CALL.sub("", without_comments(source)))
    return [text for text in COMMENT_OR_TEXT.findall(rest) if PROSE.search(text)]


@pytest.mark.processes
@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
def test_xgettext_finds_every_message():
    keywords = ["--keyword=pgettext:1c,2", "--keyword=npgettext:1c,2,3"]
    for path in SCRIPTS:
        command = ["xgettext", *keywords, "--from-code=UTF-8", "--no-wrap", "-o-", path]
        catalogue = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        extracted = {
            tuple(
                map(json.loads, re.findall(rf"^msg(?:ctxt|id\w*) ({STRING})", entry, re.MULTILINE))
            )
            for entry in catalogue.split("\n\n")[1:]
        }
        if path.name != "i18n.js":
            assert set(marked_in(path.read_text(encoding="utf-8"))) == extracted, path.name


def test_no_script_has_an_unmarked_sentence():
    found = {path.name: unmarked_in(path.read_text(encoding="utf-8")) for path in SCRIPTS}
    assert len(found) > 30
    assert {name: texts for name, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    "text", ['"Get ready."', '"Play again"', '"Set!"', "`${name} wins`", "`Remove ${name}`"]
)
def test_an_unmarked_sentence_is_found(text):
    assert unmarked_in(f'say(gettext("Go on."), {text}); // Not this one.') == [text]
