"""JSON that takes less room, for columns with many rows that no index searches."""

import json
from typing import Any

import msgspec
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import Col


class CompactJSONField(models.JSONField):
    """Stored as text without spaces, of which PostgreSQL's jsonb would take up to twice as much.

    The ORM reads it as jsonb, so every lookup of a `JSONField` works.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def cast_db_type(self, connection: BaseDatabaseWrapper) -> str | None:
        return super().db_type(connection)

    def get_db_prep_save(self, value: Any, connection: BaseDatabaseWrapper) -> Any:
        if value is None or hasattr(value, "as_sql"):
            return super().get_db_prep_save(value, connection)
        # Unescaped, half of a surrogate pair is refused now, and not each time that it is read.
        return json.dumps(
            value, cls=self.encoder, separators=(",", ":"), allow_nan=False, ensure_ascii=False
        )

    def from_db_value(self, value: Any, expression: Any, connection: BaseDatabaseWrapper) -> Any:
        # A whole column is always JSON, which msgspec reads three times as fast.
        if isinstance(value, str) and isinstance(expression, Col):
            return msgspec.json.decode(value)
        return super().from_db_value(value, expression, connection)

    def get_col(self, alias: str, output_field: Any = None) -> Col:
        return _AsJSON(alias, self, output_field)


class _AsJSON(Col):
    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        column, values = self.as_sql(compiler, connection)
        return f"({column}::jsonb)", values
