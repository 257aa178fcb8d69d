from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps

from config.common.typed_keys import new_key


def give_keys(apps: StateApps, schema_editor: object) -> None:
    entries = apps.get_model("tournaments", "Entry").objects
    named = list(entries.exclude(secret="").only("pk"))
    for entry in named:
        entry.slip_key, entry.by_organiser = new_key(), True
    entries.bulk_update(named, ["slip_key", "by_organiser"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_seasons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="by_organiser",
            field=models.BooleanField(default=False, help_text="They did not enter themselves."),
        ),
        migrations.AddField(
            model_name="entry",
            name="slip_key",
            field=models.CharField(blank=True, default="", max_length=12),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("slip_key", ""), _negated=True),
                fields=("slip_key",),
                name="slip_once",
            ),
        ),
        migrations.RunPython(give_keys, migrations.RunPython.noop),
    ]
