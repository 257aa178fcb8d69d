"""Operations for migrations, which leave a SQLite file as it is."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class AlterJSONField(migrations.AlterField):
    """To or from a subclass of `JSONField`. `AlterField` would copy SQLite's table for nothing."""

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        connection, quote = schema_editor.connection, schema_editor.quote_name
        old, new = (
            state.apps.get_model(app_label, self.model_name)._meta.get_field(self.name)
            for state in (from_state, to_state)
        )
        if (kind := new.db_type(connection)) != old.db_type(connection):
            table, column = quote(new.model._meta.db_table), quote(new.column)
            schema_editor.execute(
                f"ALTER TABLE {table} ALTER {column} TYPE {kind} USING {column}::{kind}"
            )


class DropPatternIndexes(Operation):
    """Django gives each indexed text column a second index, for `LIKE`. Ids have no use for it."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        """Models know nothing of these indexes."""

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        for name in self.names:
            schema_editor.execute(f"DROP INDEX IF EXISTS {schema_editor.quote_name(name)}")

    # Nothing misses them after going back either.
    database_backwards = database_forwards

    def describe(self) -> str:
        return f"Drop the indexes {', '.join(self.names)}"
