from typing import Any

from django.db import migrations, models
from django.db.models import Case, Q, Value, When

# The first that fits a match is its kind. Each has the old columns' values, to go back by.
KINDS: list[tuple[str, Q, dict[str, object]]] = [
    ("lesson", Q(practice="lesson"), {"opponent": "solo", "practice": "lesson"}),
    ("retry", Q(practice="retry", challenge=""), {"opponent": "solo", "practice": "retry"}),
    ("secret_retry", Q(practice="retry"), {"opponent": "solo", "practice": "retry"}),
    ("past_daily", Q(practice="past"), {"opponent": "solo", "practice": "past"}),
    ("daily", Q(challenge__contains="-"), {"opponent": "solo"}),
    ("challenge", ~Q(challenge=""), {"opponent": "solo"}),
    ("solo", Q(opponent="solo"), {"opponent": "solo"}),
    ("shared_device", Q(shared=True), {"opponent": "local", "shared": True}),
    ("moved_apart", Q(moved=True), {"opponent": "local", "moved": True}),
    ("side_by_side", Q(opponent="local"), {"opponent": "local"}),
    ("computer", ~Q(opponent="friend"), {}),  # its level is in its seat
]


def fill_kind(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    cases = (When(fits, then=Value(kind)) for kind, fits, _ in KINDS)
    matches.exclude(opponent="friend").update(kind=Case(*cases))


def fill_old_columns(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    # Each match once. After a second update, PostgreSQL refuses to alter the table here.
    for kind, _, columns in KINDS:
        if columns:
            matches.filter(kind=kind).update(**columns)
    for level in ("casual", "steady", "expert"):
        matches.filter(seats__computer=level).update(opponent=level)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_roles")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="kind",
            field=models.CharField(db_default="friend", max_length=20),
        ),
        migrations.RunPython(fill_kind, fill_old_columns),
        migrations.RemoveField(model_name="match", name="moved"),
        migrations.RemoveField(model_name="match", name="opponent"),
        migrations.RemoveField(model_name="match", name="practice"),
        migrations.RemoveField(model_name="match", name="shared"),
    ]
