"""Loads the built-in rulesets from `seeds/rulesets/`."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.built_in import ruleset_files
from games.catalogue.files import read_file
from games.models import Ruleset
from games.rules.errors import RulesError
from games.rules.validation import validate_rules


@transaction.atomic
def load_rulesets() -> None:
    """Loading twice changes nothing."""
    paths = ruleset_files()
    for path in paths:
        Ruleset.objects.update_or_create(slug=path.stem, defaults=_read(path))
    Ruleset.objects.filter(built_in=True).exclude(slug__in=[path.stem for path in paths]).delete()


def load_after_migrating(**kwargs: Any) -> None:
    executor = MigrationExecutor(connection)
    # After migrating only part of the way, the table may not fit the model.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("games")):
        load_rulesets()


def _read(path: Path) -> dict[str, Any]:
    try:
        name, description, keys, position = read_file(path.read_bytes())
        validate_rules(keys)
    except RulesError as error:
        raise CommandError(f"{path}: {error}") from None
    about = {"name": name or path.stem, "description": description, "position": position or 1000}
    return about | {"keys": keys, "built_in": True, "public": True}
