from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="escaped",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="pause_after",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="spare",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="spares_kept",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
    ]
