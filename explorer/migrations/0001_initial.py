import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import explorer.models.notes


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Notebook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "slug",
                    models.SlugField(
                        help_text="Part of every link: changing it breaks old links.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(1000000)]
                    ),
                ),
                (
                    "public",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone who can reach this site may read a public system.",
                    ),
                ),
                (
                    "revision",
                    models.CharField(
                        default=explorer.models.notes.new_revision, editable=False, max_length=32
                    ),
                ),
            ],
            options={
                "verbose_name": "system",
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Shipped",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=250, unique=True)),
                ("row_id", models.BigIntegerField()),
                ("digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "slug",
                    models.SlugField(help_text="Letters, digits and hyphens.", max_length=100),
                ),
                (
                    "order",
                    models.PositiveIntegerField(
                        blank=True,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        help_text="Lower numbers come first. Leave it empty to go last.",
                    ),
                ),
                (
                    "section",
                    models.CharField(
                        blank=True,
                        help_text="The heading under which the list of notes shows it.",
                        max_length=200,
                    ),
                ),
                (
                    "body",
                    models.TextField(
                        blank=True,
                        help_text="Markdown, up to 1,000,000 characters. An auction such as 1C-1N becomes a link. A fenced bids block defines calls, and a steps block shows an auction's steps.",
                        validators=[django.core.validators.MaxLengthValidator(1000000)],
                    ),
                ),
                (
                    "auction",
                    models.CharField(
                        blank=True,
                        help_text="An auction, such as 1C-1N or 1♣ P 1NT. The explorer shows this note there.",
                        max_length=2000,
                        verbose_name="pinned to",
                    ),
                ),
                (
                    "notebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="explorer.notebook",
                        verbose_name="system",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "pk"],
                "abstract": False,
                "base_manager_name": "objects",
                "constraints": [
                    models.UniqueConstraint(fields=("notebook", "slug"), name="one_note_per_slug")
                ],
            },
        ),
        migrations.CreateModel(
            name="Example",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "slug",
                    models.SlugField(help_text="Letters, digits and hyphens.", max_length=100),
                ),
                (
                    "order",
                    models.PositiveIntegerField(
                        blank=True,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        help_text="Lower numbers come first. Leave it empty to go last.",
                    ),
                ),
                (
                    "west",
                    models.CharField(
                        help_text="Our first caller, spades first: AKQ2.A4.KJ52.A32", max_length=200
                    ),
                ),
                ("east", models.CharField(help_text="Partner: 6.KQT32.T63.KQ94", max_length=200)),
                (
                    "auction",
                    models.CharField(
                        help_text="Such as 1C-1N-2C, with any opponents' calls in brackets.",
                        max_length=2000,
                    ),
                ),
                (
                    "vul",
                    models.CharField(
                        choices=[
                            ("none", "None"),
                            ("we", "We"),
                            ("they", "They"),
                            ("both", "Both"),
                        ],
                        default="none",
                        max_length=4,
                        verbose_name="vulnerable",
                    ),
                ),
                (
                    "commentary",
                    models.TextField(
                        blank=True,
                        help_text="Markdown.",
                        validators=[django.core.validators.MaxLengthValidator(1000000)],
                    ),
                ),
                (
                    "notebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="explorer.notebook",
                        verbose_name="system",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "pk"],
                "abstract": False,
                "base_manager_name": "objects",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("notebook", "slug"), name="one_example_per_slug"
                    )
                ],
            },
        ),
    ]
