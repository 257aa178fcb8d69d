"""Loads the built-in rulesets from `seeds/rulesets/`."""

import tomllib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Ruleset
from games.rules.errors import RulesError
from games.rules.validation import validate_rules

_ABOUT = ("name", "description", "position")


@transaction.atomic
def load_rulesets() -> None:
    """A file's name is its ruleset's slug. Loading twice changes nothing."""
    for path in sorted((settings.SEEDS_DIR / "rulesets").glob("*.toml")):
        Ruleset.objects.update_or_create(slug=path.stem, defaults=_read(path))


def load_after_migrating(**kwargs: Any) -> None:
    executor = MigrationExecutor(connection)
    # After migrating only part of the way, the table may not fit the model.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("games")):
        load_rulesets()


def _read(path: Path) -> dict[str, Any]:
    try:
        keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        about = {name: keys.pop(name) for name in _ABOUT if name in keys}
        validate_rules(keys)
    except (tomllib.TOMLDecodeError, UnicodeError, RulesError) as error:
        raise CommandError(f"{path}: {error}") from None
    return {"name": path.stem, **about, "keys": keys, "built_in": True, "public": True}
