from django.db import migrations

import config.common.compact_json
from config.common.postgresql_operations import AlterJSONField, DropPatternIndexes


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0005_replay"),
    ]

    operations = [
        AlterJSONField(
            model_name="ratingchange",
            name="stored_working",
            field=config.common.compact_json.CompactJSONField(
                help_text="Null if rated on places.", null=True
            ),
        ),
        DropPatternIndexes("ratings_ratedgame_game_id_2fef6d1b_like"),
    ]
