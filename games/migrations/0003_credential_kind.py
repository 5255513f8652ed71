from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_round_rules_and_computers")]

    operations = [
        migrations.AddField(
            model_name="credential",
            name="kind",
            field=models.CharField(blank=True, db_default="", max_length=6),
        ),
    ]
