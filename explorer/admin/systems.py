"""A system's own row. Editors see it, and only owners change or delete it."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from explorer import access
from explorer.admin.returning import ReturningAdmin
from explorer.admin.scope import editor
from explorer.admin.versions import VersionedAdmin
from explorer.creating import create_system
from explorer.models import Notebook


@admin.register(Notebook)
class NotebookAdmin(ReturningAdmin, VersionedAdmin):
    system_field = "pk"
    fields = ["name", "slug", "description", "public"]
    prepopulated_fields = {"slug": ["name"]}
    list_display = ["name", "slug", "public", "contents"]
    list_filter = ["public"]
    search_fields = ["name", "slug", "description"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None or access.owned(request.user).filter(pk=obj.pk).exists()

    def save_new(self, request: HttpRequest, row: Notebook) -> None:
        create_system(row, editor(request), "Started empty")

    def contents(self, notebook: Notebook) -> str:
        return format_html(
            '<a href="{0}?{2}">Notes</a> · <a href="{1}?{2}">Examples</a>',
            reverse("admin:explorer_note_changelist"),
            reverse("admin:explorer_example_changelist"),
            f"notebook__id__exact={notebook.pk}",
        )
