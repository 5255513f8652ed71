from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Pruning",
            fields=[
                ("flag", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("days", models.PositiveIntegerField()),
                ("ran_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ServerProcess",
            fields=[
                ("name", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("alone", models.BooleanField()),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]
