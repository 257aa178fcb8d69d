"""A program that was written against any release still finds all that it imports and calls."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from celery import current_app

from config.moved import MOVED

LISTS = sorted(Path(__file__).with_name("releases").glob("*.names.json"))
OFFERED = [item for path in LISTS for item in json.loads(path.read_text()).items()]
# Of these, the members of classes are public too. Elsewhere, only a module's own names are.
LIBRARIES = ("games.rules", "tournaments.formats")
TASKS = [
    "accounts.mail.send_waiting_mail",
    "accounts.tasks.clear_old_guests",
    "games.daily.tasks.keep_the_calendar",
    "games.learn.tasks.study_new_games",
    "games.tasks.clear_unused_rooms",
    "tournaments.tasks.advance_events",
]


def faults_of(module, name, parameters):
    found = module
    for part in name.split("."):
        # A field whose default is made anew each time is no attribute of its class.
        if part in getattr(found, "__dataclass_fields__", ()):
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
        if "." not in name or path.startswith(LIBRARIES)
        for fault in faults_of(module, name, parameters)
    ]
    assert faults == []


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


def test_the_rules_import_by_an_old_path_without_django():
    code = "import sys, games.rules.shapes as s; print(s.__name__, 'django' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["games.rules.schemas", "False"]


@pytest.mark.django_db
@pytest.mark.parametrize("name", TASKS)
def test_a_task_runs_under_its_released_name(name, settings):
    current_app.loader.import_default_modules()
    assert current_app.tasks[name].apply().successful()
    assert name in {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
