"""A program that was written against any release still finds all that it imports and calls."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.db.models import Model

from config.moved import MOVED

LISTS = sorted(Path(__file__).with_name("releases").glob("*.names.json"))
OFFERED = [item for path in LISTS for item in json.loads(path.read_text()).items()]


def declared_in(owner):
    """What is written in a class's body, but which its metaclass takes out of its attributes."""
    tables = ("__dataclass_fields__", "_declared_fields", "declared_fields")
    names = {name for table in tables for name in getattr(owner, table, ())}
    if inspect.isclass(owner) and issubclass(owner, Model):
        names |= {"Meta", *(field.name for field in owner._meta.fields)}
    return names


def faults_of(module, name, parameters):
    found = module
    for part in name.split("."):
        if part in declared_in(found):
            return
        if not hasattr(found, part):
            yield f"{module.__name__}.{name} is gone"
            return
        found = getattr(found, part)
    if parameters is not None and inspect.isfunction(found):
        now = inspect.signature(found).parameters
        now = [each for each in now.values() if each.name not in ("self", "cls")]
        named = [each for each in now if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        kept = [each.name for each in named if each.name in parameters]
        by_position = [each.name for each in named if each.kind != each.KEYWORD_ONLY]
        needed = {each.name for each in named if each.default is each.empty}
        is_shifted = any(
            a != b and b in by_position for a, b in zip(by_position, kept, strict=False)
        )
        if kept != parameters or is_shifted or not needed <= set(parameters):
            yield f"{module.__name__}.{name} no longer takes {parameters}"


def test_every_released_module_has_its_names():
    assert len(OFFERED) > 300
    faults = [
        fault
        for path, names in OFFERED
        for module in [import_module(path)]
        for name, parameters in names.items()
        for fault in faults_of(module, name, parameters)
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("never_there", None),
        ("Command.never_there", None),
        ("Command.announce", ["own"]),
        ("Command.announce", ["shared", "own"]),
        ("Command.announce", ["own", "shared", "never_there"]),
    ],
)
def test_a_lost_name_or_a_changed_signature_would_be_found(name, parameters):
    assert list(faults_of(import_module("config.management.commands.serve"), name, parameters))


def test_released_classes_keep_their_fields_in_place():
    from games.messages import Result

    from games.learn.review import Review
    from games.rules.state import Player

    assert Review([], False, False, 7).length_ms == 7
    assert Player(0, 0, 0, 0, False, None, None, False, True).by_program
    assert tuple(Result("verdict", 3)) == ("verdict", 3)


def test_an_old_path_gives_the_very_module_and_no_copy():
    from games.live.layer import LocalChannelLayer

    from games import store

    assert store is import_module("games.play.store")
    assert LocalChannelLayer is import_module("config.realtime.layer").LocalChannelLayer


def test_a_module_that_was_split_gives_all_its_names_to_a_star_and_no_others():
    names = {}
    exec("from games.views import *", names)
    assert {"home", "game_page"} <= names.keys()
    with pytest.raises(ImportError):
        from games.views import never_there  # noqa: F401


def test_the_table_lists_only_released_modules():
    assert set(MOVED) <= {path for path, _ in OFFERED}


@pytest.mark.processes
def test_the_rules_import_by_an_old_path_without_django():
    code = "import sys, games.rules.shapes as s; print(s.__name__, 'django' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["games.rules.schemas", "False"]


@pytest.mark.processes
def test_the_modules_that_start_a_site_have_their_names_before_django_is_set_up():
    code = (
        "from config.celery import catch_up, run_soon\n"
        "from config.preparation import ping_redis\n"
        "from config.server import addresses\n"
        "import config.celery; print(hasattr(config.celery, 'never_there'))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"]
