from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0002_closing_by_itself"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="for_friends",
            field=models.BooleanField(db_default=False),
        ),
    ]
