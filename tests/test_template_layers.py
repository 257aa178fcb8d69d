"""Templates obey the layers that pyproject.toml sets for imports. A link is no dependency."""

import re
import tomllib
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.staticfiles import finders
from django.template import Engine

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / "templates"
SOURCES = {
    path.relative_to(TEMPLATES).as_posix(): path.read_text(encoding="utf-8")
    for path in TEMPLATES.rglob("*.*")
}
APPS, PARTS_OF_GAMES = (
    contract["layers"]
    for contract in tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"][
        "importlinter"
    ]["contracts"]
    if contract["type"] == "layers"
)
# These folders hold Tercet's versions of the templates of allauth and of Django's admin.
ACCOUNTS_FOLDERS = {"account", "admin", "allauth", "mfa"}


def find_layer(module, layers, prefix=""):
    """The height of a module's layer, and its name there. Below all layers, the height is 0."""
    for height, layer in enumerate(reversed(layers), 1):
        for name in re.split(r" [|:] ", layer):
            if f"{module}.".startswith(f"{prefix}{name}."):
                return height, name
    return 0, ""


def may_use(user, used):
    for layers, prefix in (APPS, ""), (PARTS_OF_GAMES, "games."):
        own, other = find_layer(user, layers, prefix), find_layer(used, layers, prefix)
        if own != other:
            return own[0] > other[0]
    return True


def owner_of_template(name):
    folder = name.rpartition("/")[0].partition("/")[0]
    if not folder:
        return "config.common"
    return "accounts" if folder in ACCOUNTS_FOLDERS else apps.get_app_config(folder).name


def owner_of_static(name):
    path = Path(finders.find(name))
    if ".venv" in path.parts or not path.is_relative_to(ROOT):
        return ""
    return ".".join(path.relative_to(ROOT).parts)


def uses_of(source):
    for name in re.findall(r'{% (?:extends|include) "([^"]+)"', source):
        yield name, owner_of_template(name)
    for names in re.findall(r"{% load (.+?) %}", source):
        for name in names.split():
            yield name, Engine.get_default().libraries[name]
    for name in re.findall(r"""{% static ['"]([^'"]+)""", source):
        yield name, owner_of_static(name)
    for name in re.findall(r'{% module "([^"]+)"', source):
        yield name, owner_of_static(f"js/{name}")


def upward_uses(name, source):
    return [used for used, owner in uses_of(source) if not may_use(owner_of_template(name), owner)]


def test_no_template_uses_anything_of_a_higher_layer():
    assert "base.html" in SOURCES
    found = {name: upward_uses(name, source) for name, source in SOURCES.items()}
    assert {name: used for name, used in found.items() if used} == {}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("base.html", '{% include "accounts/form_page.html" %}'),
        ("history/profile.html", "{% load i18n events %}"),
        ("play/game.html", '{% extends "daily/base.html" %}'),
        ("daily/today.html", '{% include "ratings/_rating.html" %}'),
        ("account/login.html", '{% module "cards.js" %}'),
        ("games/_rules.html", "{% static 'css/events.css' %}"),
    ],
)
def test_the_check_sees_a_use_from_above_or_beside(name, source):
    assert len(upward_uses(name, source)) == 1


def test_every_filler_has_its_slot_in_a_lower_page():
    offered = {
        slot: name
        for name, source in SOURCES.items()
        for slot in re.findall(r'{% slot "(\w+)"', source)
    }
    fillers = [name for name in SOURCES if "/slots/" in name]
    assert {Path(name).stem for name in fillers} == offered.keys() != set()
    for name in fillers:
        assert may_use(owner_of_template(name), owner_of_template(offered[Path(name).stem]))
