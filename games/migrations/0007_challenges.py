from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_hints_and_practices"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="challenge",
            field=models.CharField(blank=True, db_default="", max_length=10),
        ),
    ]
