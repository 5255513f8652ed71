from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_puzzles"),
    ]

    operations = [
        migrations.CreateModel(
            name="OutsideChanges",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("count", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "outside changes",
            },
        ),
        migrations.AddField(
            model_name="match",
            name="leased_to",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.AddField(
            model_name="match",
            name="leased_until",
            field=models.FloatField(db_default=0),
        ),
    ]
