from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_clocks_and_shared_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="practice",
            field=models.CharField(blank=True, db_default="", max_length=6),
        ),
        migrations.AddField(
            model_name="round",
            name="hinted",
            field=models.JSONField(null=True),
        ),
    ]
