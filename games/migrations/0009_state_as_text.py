from django.db import migrations

import config.common.compact_json
from config.common.postgresql_operations import AlterJSONField


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_less_disk"),
    ]

    operations = [
        AlterJSONField(
            model_name="game",
            name="state",
            field=config.common.compact_json.CompactJSONField(),
        ),
    ]
