from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_player_ids_and_slip_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="countdown_seconds",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
