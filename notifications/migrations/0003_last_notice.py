import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_friends"),
        ("notifications", "0002_seat_requests"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invited", "Invited"),
                    ("joined", "Joined"),
                    ("turn", "Turn"),
                    ("call_off", "Call Off"),
                    ("rematch", "Rematch"),
                    ("result", "Result"),
                    ("return", "Return"),
                    ("newcomer", "Newcomer"),
                ],
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="LastNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=4)),
                ("moves", models.PositiveIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "seat"), name="one_last_notice_per_seat"
                    )
                ],
            },
        ),
    ]
