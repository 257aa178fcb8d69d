from django.apps.registry import Apps
from django.db import migrations


def take_chosen_zones(apps: Apps, schema_editor: object) -> None:
    """Stored attempts get the zone that their player has chosen."""
    attempts = apps.get_model("daily", "Attempt").objects
    users = apps.get_model("accounts", "User").objects.filter(preferences__has_key="time_zone")
    for user_id, preferences in list(users.values_list("pk", "preferences")):
        attempts.filter(user=user_id).update(time_zone=preferences["time_zone"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_preferences_and_mail"),
        ("daily", "0003_zones_and_second_looks"),
    ]

    operations = [migrations.RunPython(take_chosen_zones, migrations.RunPython.noop)]
