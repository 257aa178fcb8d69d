from typing import Any

from django.db import migrations


def score_drills(apps: Any, schema_editor: Any) -> None:
    drills = apps.get_model("learn", "Drill").objects
    rows = list(drills.only("times_ms"))
    for drill in rows:
        drill.score = sum(drill.times_ms) // max(1, len(drill.times_ms))
    drills.bulk_update(rows, ["score"], batch_size=500)


def study_again(apps: Any, schema_editor: Any) -> None:
    """Games with other packs were noted as holding no choices."""
    apps.get_model("history", "Result").objects.filter(choices="{}").update(choices=None)


class Migration(migrations.Migration):
    dependencies = [("learn", "0002_more_drills"), ("history", "0002_choices")]

    operations = [
        migrations.RunPython(score_drills, migrations.RunPython.noop),
        migrations.RunPython(study_again, migrations.RunPython.noop),
    ]
