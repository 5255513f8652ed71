from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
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
    ]
