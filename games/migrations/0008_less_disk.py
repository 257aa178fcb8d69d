from django.db import migrations

import config.common.compact_json
from config.common.postgresql_operations import AlterJSONField, DropPatternIndexes


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_classroom"),
    ]

    operations = [
        AlterJSONField(
            model_name="game",
            name="state",
            field=config.common.compact_json.CompactJSONField(),
        ),
        AlterJSONField(
            model_name="move",
            name="fields",
            field=config.common.compact_json.CompactJSONField(
                help_text="The command's own, such as a claim's cards."
            ),
        ),
        DropPatternIndexes("games_game_id_73b74cb1_like", "games_game_previous_id_5d39db1f_like"),
    ]
