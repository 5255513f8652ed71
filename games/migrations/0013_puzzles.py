import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def unscore_reviews(apps: Apps, schema_editor: object) -> None:
    """Hints and giving up now count in a review's skill. One without a skill is worked out anew."""
    reviews = apps.get_model("games", "Review").objects
    stopped = models.Q(round__ending__in=("gave_up", "out_of_time"))
    outdated = reviews.filter(stopped | models.Q(round__hinted__isnull=False))
    for round_id in list(outdated.filter(findings__has_key="skill").values_list("pk", flat=True)):
        review = reviews.get(pk=round_id)
        del review.findings["skill"]
        review.save()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_friends"),
    ]

    operations = [
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(null=True)),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="puzzles",
                        to="games.round",
                    ),
                ),
            ],
        ),
        migrations.RunPython(unscore_reviews, migrations.RunPython.noop),
    ]
