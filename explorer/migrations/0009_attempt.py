from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("explorer", "0008_name_in_links"),
    ]

    # The table's name is fixed first, so that renaming the model leaves the table alone.
    operations = [
        migrations.AlterModelTable(name="answer", table="explorer_answer"),
        migrations.RenameModel(old_name="Answer", new_name="Attempt"),
    ]
