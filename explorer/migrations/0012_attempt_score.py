from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("explorer", "0011_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="score",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
