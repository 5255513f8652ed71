from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_players"),
    ]

    operations = [
        migrations.CreateModel(
            name="GameTime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reading", models.FloatField(default=0)),
                ("taken_at", models.FloatField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="match_has_result_once_over",
        ),
        migrations.RemoveConstraint(
            model_name="round",
            name="round_ending",
        ),
        migrations.AddField(
            model_name="match",
            name="sealed_round",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="shared",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="clock_since",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="clock_used",
            field=models.FloatField(db_default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="deadline",
            field=models.FloatField(null=True),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="deadlines",
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("clock_since__isnull", False)),
                fields=["clock_since"],
                name="timed_moves",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        (
                            "ending__in",
                            ("played", "resigned", "abandoned", "called_off", "cancelled"),
                        ),
                        ("phase", "over"),
                        ("winner__in", ("blue", "red", "draw", "nobody")),
                    ),
                    models.Q(
                        models.Q(("phase", "over"), _negated=True), ("ending", ""), ("winner", "")
                    ),
                    _connector="OR",
                ),
                name="match_has_result_once_over",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "ending__in",
                        ("solved", "out_of_rows", "out_of_time", "gave_up", "closed", ""),
                    )
                ),
                name="round_ending",
            ),
        ),
    ]
