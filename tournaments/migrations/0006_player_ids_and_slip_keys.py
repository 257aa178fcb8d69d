from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models.functions import Cast, Concat

from config.common.typed_keys import new_key


def give_player_ids(apps: StateApps, schema_editor: object) -> None:
    """An account's entries share its id. Every other entry is a player of its own."""
    entries = apps.get_model("tournaments", "Entry").objects
    accounts = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(is_guest=False)
    of_account = Concat(models.Value("u"), Cast("user", models.CharField()))
    of_entry = Concat(models.Value("p"), Cast("id", models.CharField()))
    has_account = models.When(user__in=accounts.values("pk"), then=of_account)
    entries.update(player=models.Case(has_account, default=of_entry))


def give_keys(apps: StateApps, schema_editor: object) -> None:
    entries = apps.get_model("tournaments", "Entry").objects
    named = list(entries.exclude(secret="").only("pk"))
    for entry in named:
        entry.slip_key, entry.by_organiser = new_key(), True
    entries.bulk_update(named, ["slip_key", "by_organiser"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_clubs_and_series")]

    operations = [
        migrations.RunPython(give_player_ids, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("player", "tournament"), name="one_entry_a_player"
            ),
        ),
        # Last, since PostgreSQL alters no table whose rows this transaction has changed twice.
        migrations.RunPython(give_keys, migrations.RunPython.noop),
    ]
