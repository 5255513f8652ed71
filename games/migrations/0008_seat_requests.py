from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_challenges"),
    ]

    operations = [
        migrations.AddField(
            model_name="credential",
            name="added_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="credential",
            name="admission",
            field=models.CharField(blank=True, db_default="", max_length=64),
        ),
        migrations.AddField(
            model_name="credential",
            name="label",
            field=models.CharField(blank=True, db_default="", max_length=60),
        ),
        migrations.AddField(
            model_name="credential",
            name="role",
            field=models.CharField(blank=True, db_default="", max_length=8),
        ),
        migrations.AddField(
            model_name="credential",
            name="sealed_round",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="moved",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="seat_requests",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="uncounted",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="asked_at",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="newcomer_removed",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="sealed_round",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
    ]
