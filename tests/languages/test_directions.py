import re
from pathlib import Path

import pytest

from tests.support.clients import text_of

ROOT = Path(__file__).parents[2]
# The cards' table and the charts run from left to right in every language.
NEVER_MIRRORED = {"board.css", "charts.css"}


def one_sided(css):
    """The declarations that would be on the wrong side in a right-to-left language."""
    found = []
    for name, value in re.findall(r"([a-z-]+):\s*([^;{}]+);", css):
        # The notch of a phone is on a physical side.
        if "safe-area-inset" in value:
            continue
        while "(" in value:
            value = re.sub(r"\([^()]*\)", "", value)
        sides = value.split()
        if (
            re.match(r"(margin|padding|border)-(left|right)", name)
            or (name in ("text-align", "float", "clear") and value in ("left", "right"))
            or (name in ("margin", "padding") and len(sides) == 4 and sides[1] != sides[3])
        ):
            found.append(f"{name}: {value}")
    return found


@pytest.mark.parametrize(
    "declaration", ["margin-left: auto", "text-align: right", "padding: 0 1rem 0 calc(1px + 2em)"]
)
def test_a_one_sided_declaration_is_noticed(declaration):
    assert one_sided(f"a:hover {{ {declaration}; }}")


def test_stylesheets_take_no_side():
    sheets = [*ROOT.glob("*/static/css/*.css"), *ROOT.glob("config/*/static/css/*.css")]
    assert {path.name for path in sheets} > NEVER_MIRRORED
    faults = {path.name: one_sided(path.read_text()) for path in sheets}
    assert {
        name: found for name, found in faults.items() if found and name not in NEVER_MIRRORED
    } == {}


@pytest.mark.django_db
def test_a_name_runs_its_own_way_and_an_address_or_password_from_left_to_right(client):
    form = text_of(client.get("/accounts/signup/", headers={"Accept-Language": "he"}))
    fields = re.findall(r'<input [^>]*name="(\w+)"[^>]* dir="(\w+)"', form)
    assert dict(fields) == {
        "username": "auto",
        "email": "ltr",
        "password1": "ltr",
        "password2": "ltr",
    }
