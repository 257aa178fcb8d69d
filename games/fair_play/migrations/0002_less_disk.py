from django.db import migrations

import config.common.compact_json
from config.common.postgresql_operations import AlterJSONField, DropPatternIndexes


class Migration(migrations.Migration):
    dependencies = [
        ("fair_play", "0001_initial"),
    ]

    operations = [
        AlterJSONField(
            model_name="suspicion",
            name="evidence",
            field=config.common.compact_json.CompactJSONField(
                help_text="Figures, which depend on the kind."
            ),
        ),
        DropPatternIndexes("fair_play_suspicion_game_id_8956eb99_like"),
    ]
