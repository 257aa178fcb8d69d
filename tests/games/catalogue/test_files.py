import json

import pytest

from games.catalogue.files import read_file, write_file
from games.models import Ruleset
from games.rules.errors import RulesError
from games.rules.validation import validate_rules

CLEAN = """name = "Café"
table = 9
hints = true
extra_cards = "paid"

[pack]
color = ["red", "green", "purple", "brown"]
shading = ["solid", "shaded"]
number = ["three"]
"""
PACK = {
    "color": ["red", "green", "purple", "brown"],
    "shading": ["solid", "shaded"],
    "number": ["three"],
}
KEYS = {"table": 9, "hints": True, "extra_cards": "paid", "pack": PACK}

AS_TYPED = """Name = Café
Table = "9"
Hints = True  # for the children
"Extra cards" = Paid

[Pack]
Colour = [Red, Green, Purple, Brown,]
Shading = Solid, Striped
Number = 3
"""


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(' "', " “").replace('["', "[“").replace('"', "”").encode(),
        AS_TYPED.encode(),
        (CLEAN.replace("hints = true\n", "").replace("red", "orange") + "hints = true").encode(),
        f"```toml\n{CLEAN}```".encode(),
        f"// Ours\n{json.dumps(KEYS | {'name': 'Café'})}".encode(),
        json.dumps({"name": "Café", **KEYS}).encode("utf-8-sig"),
        json.dumps({"name": "Café", **KEYS}).replace("]", ",]").encode(),
        json.dumps({"slug": "x", "name": "Café", "rules": KEYS, "cards": 24, "sets": 80}).encode(),
    ],
    ids=range(14),
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read_file(data) == ("Café", "", KEYS, None)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no keys"),
        (b"[1, 2]", "no keys"),
        (b'name = "x"\ntable: 9', "line 2"),
        (b'{"table": 9\n"hints": true}', "line 2"),
        (b'{"table": 9, "table": 12}', "twice"),
        (b"table = 9\nTable = 12", "twice"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a text file"),
        (b'{"a":' * 3000, "not valid JSON"),
        (b"a = " + b"[" * 9000, "not valid TOML"),
        (b"table = 0x" + b"f" * 5000, "huge number"),
        (b"a." * 1500 + b"a = 1", "nested too deeply|not valid TOML"),
        (b'{"name": "\\ud83d"}', "broken character"),
        (b'{"rules": {"table": 9}, "table": 10}', "twice"),
        (b"#" * 20_000, "16 KB at most"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_the_cause(data, words):
    with pytest.raises(RulesError, match=words):
        read_file(data)


def test_text_is_kept_whole():
    assert read_file(b"name = Bob's" + b" " * 15_000 + b"pack").name == "Bob's pack"
    assert read_file(b'description = """One\n# two"""').description == "One # two"


@pytest.mark.django_db
def test_every_download_uploads_to_the_same_rules():
    odd = Ruleset(name='"Odd" \\ one', keys={"target": None, "extra": 1})
    for ruleset in [*Ruleset.objects.all(), odd]:
        name, description, keys, _ = read_file(write_file(ruleset).encode())
        assert (name, description) == (ruleset.name, ruleset.description)
        assert validate_rules(keys) == ruleset.rules
