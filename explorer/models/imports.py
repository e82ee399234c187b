"""An upload that waits in its preview, and what an import listed."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from conventions.formats.encoding import CODE_PAGES
from conventions.formats.imports.choices import Format
from explorer.models.members import new_token
from explorer.models.notes import Notebook

WAITING_TIME = timedelta(days=7)


class ImportReport(models.Model):
    # Like its history, it outlives a deleted system, which is recovered under the same id.
    notebook = models.ForeignKey(
        Notebook, models.DO_NOTHING, db_constraint=False, related_name="import_reports"
    )
    at = models.DateTimeField(default=timezone.now)
    format = models.CharField(max_length=20, default="bml")
    note_count = models.PositiveIntegerField()
    code_pages = models.JSONField()  # File names, by encoding.
    lists = models.JSONField()  # By kind: {"count": all, "lines": the first of them}.
    added = models.JSONField(default=list)  # The ids of its notes, if the system had others.
    promises = models.PositiveIntegerField(default=0)  # How many were read from the words.
    remark = models.TextField(default="")  # Why none were, if they were asked for.

    class Meta:
        db_table = "explorer_import_report"
        default_permissions = ()
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"An import into system {self.notebook_id}"

    def get_absolute_url(self) -> str:
        return reverse("imported", args=[self.notebook.slug, self.pk])

    @property
    def source(self) -> str:
        return Format(self.format).label

    @property
    def files_by_encoding(self) -> list[tuple[str, list[str]]]:
        """The files that were not Unicode, under the name of each code page."""
        return [(CODE_PAGES[name], files) for name, files in self.code_pages.items()]

    @property
    def is_clean(self) -> bool:
        return not any(listed["count"] for listed in self.lists.values())


class PendingImport(models.Model):
    """An upload, with all that its owner has said about it. Nobody else may see it."""

    key = models.CharField(max_length=32, unique=True, default=new_token)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    touched = models.DateTimeField(default=timezone.now)
    label = models.CharField(max_length=200)  # What its owner would know it by.
    packed = models.BinaryField()  # The files.
    digest = models.CharField(max_length=64)  # Of the files.
    said = models.JSONField(default=dict)  # Each value by the name of its box.
    # Once it is imported it stays, so that a second tap leads to the report.
    report = models.ForeignKey(ImportReport, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()
        ordering = ["-touched"]

    def __str__(self) -> str:
        return "An upload that waits to be imported"

    def get_absolute_url(self) -> str:
        return reverse("import-preview", args=[self.key])

    @property
    def expires(self) -> datetime:
        return self.touched + WAITING_TIME
