from datetime import UTC, datetime, time, timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def set_closing_times(apps: Apps, schema_editor: object) -> None:
    """An open challenge gets its seven days from now, so that upgrading ends nobody's attempt."""
    challenges = apps.get_model("challenges", "Challenge").objects
    for day in filter(None, challenges.values_list("day", flat=True).distinct()):
        end = datetime.combine(day + timedelta(days=1), time(12), UTC)
        challenges.filter(day=day).update(closes_at=end)
    challenges.filter(day=None).update(closes_at=timezone.now() + timedelta(days=7))


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="challenge", name="closing_challenges"),
        migrations.AddField(
            model_name="challenge",
            name="closes_at",
            field=models.DateTimeField(default=timezone.now),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="challenge",
            name="state",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("closing", "Closing"),
                    ("closed", "Closed"),
                    ("pruned", "Pruned"),
                ],
                default="open",
                max_length=7,
            ),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(fields=["state", "closes_at"], name="challenges_by_state"),
        ),
        migrations.RunPython(set_closing_times, migrations.RunPython.noop),
    ]
