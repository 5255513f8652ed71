from typing import Any

from django.db import migrations, models


def mark_the_computers_seats(apps: Any, schema_editor: Any) -> None:
    """The computer has always sat opposite the host, who made the first proposal."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    for computer in ("casual", "steady", "expert"):
        for host, guest in (("blue", "red"), ("red", "blue")):
            seats.filter(
                colour=guest,
                match__opponent=computer,
                match__proposals__number=1,
                match__proposals__by=host,
            ).update(computer=computer)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField(model_name="round", name="rules", field=models.JSONField(null=True)),
        migrations.AddField(
            model_name="seat",
            name="computer",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.RunPython(mark_the_computers_seats, migrations.RunPython.noop),
    ]
