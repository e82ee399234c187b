"""What an import listed, kept with the system that it made."""

from django.db import models
from django.urls import reverse

from conventions.formats.encoding import CODE_PAGES
from explorer.models.notes import Notebook


class ImportReport(models.Model):
    # Like its history, it outlives a deleted system, which is recovered under the same id.
    notebook = models.OneToOneField(
        Notebook,
        models.DO_NOTHING,
        db_constraint=False,
        primary_key=True,
        related_name="import_report",
    )
    at = models.DateTimeField(auto_now_add=True)
    note_count = models.PositiveIntegerField()
    code_pages = models.JSONField()  # File names, by encoding.
    lists = models.JSONField()  # By kind of trouble: {"count": all, "lines": the first of them}.

    # Together these tell that an upload is only being sent again.
    upload = models.CharField(max_length=64)  # A digest of who sent what.
    revision = models.CharField(max_length=32)  # The system's, as the import left it.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The import of system {self.notebook_id}"

    def get_absolute_url(self) -> str:
        return reverse("imported", args=[self.notebook.slug])

    @property
    def files_by_encoding(self) -> list[tuple[str, list[str]]]:
        """The files that were not Unicode, under the name of each code page."""
        return [(CODE_PAGES[name], files) for name, files in self.code_pages.items()]

    @property
    def is_clean(self) -> bool:
        return not any(listed["count"] for listed in self.lists.values())
