from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("learn", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="drill",
            name="ends_at",
            field=models.DateTimeField(help_text="If it has a time limit.", null=True),
        ),
        migrations.AddField(
            model_name="drill",
            name="score",
            field=models.PositiveIntegerField(
                help_text="So far, in its exercise's measure.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="drill",
            name="kind",
            field=models.CharField(help_text="See `games.learn.exercises`.", max_length=70),
        ),
    ]
