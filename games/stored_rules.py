"""A game's rules in its row, without the defaults, which would be a quarter of that row."""

from functools import lru_cache
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import Col
from msgspec import json

from games.rules.ruleset import Rules


class RulesField(models.JSONField):
    """Takes and gives what `Rules.to_keys` does. A filter sees only the keys that are stored."""

    def get_db_prep_save(self, value: Any, connection: BaseDatabaseWrapper) -> Any:
        if isinstance(value, dict):
            value = _without_defaults(json.encode(value))
        return super().get_db_prep_save(value, connection)

    def from_db_value(self, value: Any, expression: Any, connection: BaseDatabaseWrapper) -> Any:
        keys = super().from_db_value(value, expression, connection)
        is_whole_column = isinstance(expression, Col) and keys is not None
        return Rules.from_keys(keys).to_keys() if is_whole_column else keys


@lru_cache(maxsize=256)
def _without_defaults(encoded: bytes) -> dict[str, Any]:
    """One key's default can depend on another's value, so each is tried."""
    keys: dict[str, Any] = json.decode(encoded)
    rules = Rules.from_keys(keys)
    for name in sorted(keys.keys() - {"play"}):
        others = {other: value for other, value in keys.items() if other != name}
        if Rules.from_keys(others) == rules:
            keys = others
    return keys
