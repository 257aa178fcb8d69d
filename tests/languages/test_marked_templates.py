"""Finds unmarked text in every branch of every template, also those that no crawl reaches."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.template.base import Lexer, TokenType

from tests.support.wording import READ_ALOUD, english_in

TEMPLATES = Path(__file__).parents[2] / "templates"
# A literal that begins with a capital or has two words, unless it is inside _( ).
LITERAL = re.compile(r"""(?<!_\()(["'])([A-Z][a-z][^"']*|[a-z]+ [a-z][^"']*)\1""")
# The two blocks stand inside a tag of the page that they extend.
NO_TEXT = ("comment", "blocktranslate", "block layout", "block data")


class _Text(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.verbatim = [], None

    def handle_starttag(self, tag, attrs):
        self.found += [value or "" for name, value in attrs if name in READ_ALOUD]
        if tag in ("code", "kbd", "pre", "script"):
            self.verbatim = tag

    def handle_endtag(self, tag):
        if tag == self.verbatim:
            self.verbatim = None

    def handle_data(self, data):
        if not self.verbatim:
            self.found.append(data)


def unmarked_in(source):
    page, literals, skipping_to = _Text(), [], None
    for token in Lexer(source).tokenize():
        tag = token.contents.split()[0] if token.token_type is TokenType.BLOCK else None
        if skipping_to:
            skipping_to = None if tag == skipping_to else skipping_to
        elif token.token_type is TokenType.TEXT:
            page.feed(token.contents)
        elif token.token_type is not TokenType.COMMENT:
            skipping_to = f"end{tag}" if tag and token.contents.startswith(NO_TEXT) else None
            page.feed(" ")
            if tag not in ("translate", "blocktranslate"):
                literals += [match[2] for match in LITERAL.finditer(token.contents)]
            literals += re.findall(r"\|(pluralize)", token.contents)
    page.close()
    return [text.strip() for text in page.found + literals if english_in(text)]


@pytest.mark.parametrize("folder", ["", *sorted({p.parent.name for p in TEMPLATES.glob("*/*.*")})])
def test_all_text_in_templates_is_marked(folder):
    paths = list((TEMPLATES / folder).glob("**/*.*" if folder else "*.*"))
    found = {path.name: unmarked_in(path.read_text(encoding="utf-8")) for path in paths}
    assert paths
    assert {name: texts for name, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    "source",
    [
        "<p>{% if over %}Over{% endif %}</p>",
        '<button aria-label="Close {{ name }}"></button>',
        '{% include "_dialog_head.html" with title="Settings" %}',
        "{{ count|pluralize }}",
        '{% blocktranslate %}Marked{% endblocktranslate %} <a href="/">not</a>',
    ],
)
def test_the_check_sees_unmarked_text(source):
    assert len(unmarked_in(source)) == 1
