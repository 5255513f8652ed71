import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def note_waits(apps: Apps, schema_editor: object) -> None:
    """No earlier time is stored than that of a match's last change."""
    kinds = ("friend", "moved_apart", "side_by_side")
    matches = apps.get_model("games", "Match").objects.filter(kind__in=kinds).exclude(phase="over")
    for seat in ("blue", "red"):
        since = {f"{seat}_owes_since": models.F("changed_at")}
        matches.filter(to_move__contains=seat).update(**since)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_escape"),
    ]

    operations = [
        migrations.CreateModel(
            name="Nickname",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("holder", models.CharField(max_length=64)),
                ("friend", models.CharField(db_index=True, max_length=64)),
                ("text", models.CharField(max_length=30)),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("process", models.CharField(max_length=16)),
                ("until", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Privacy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("subject", models.CharField(max_length=16)),
                ("chosen_at", models.FloatField()),
            ],
            options={
                "verbose_name_plural": "privacies",
            },
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="match_has_result_once_over",
        ),
        migrations.AddField(
            model_name="match",
            name="blue_owes_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="invited_from",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="red_owes_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="unfriended",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        (
                            "ending__in",
                            (
                                "played",
                                "resigned",
                                "abandoned",
                                "lapsed",
                                "called_off",
                                "cancelled",
                            ),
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
        migrations.AddIndex(
            model_name="nickname",
            index=models.Index(fields=["holder"], name="nicknames_by_holder"),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("digest", "process"), name="one_presence"),
        ),
        migrations.AddConstraint(
            model_name="privacy",
            constraint=models.UniqueConstraint(fields=("digest", "subject"), name="one_choice"),
        ),
        migrations.RunPython(note_waits, migrations.RunPython.noop),
    ]
