"""A system's own record. Editors see it, and only owners change or delete it."""

from typing import Any

from django.contrib import admin, messages
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from reversion.models import Version

from explorer import access
from explorer.admin.calls import CallEditingAdmin
from explorer.admin.forms import LinesField
from explorer.admin.returning import ReturningAdmin
from explorer.admin.scope import editor
from explorer.admin.versions import VersionedAdmin
from explorer.models import BiddingTable, Notebook
from explorer.notebooks.creating import create_system
from explorer.notebooks.erasing import erase


@admin.register(Notebook)
class NotebookAdmin(CallEditingAdmin, ReturningAdmin, VersionedAdmin):
    system_field = "pk"
    fields = ["name", "slug", "description", "public"]
    formfield_overrides = {models.TextField: {"form_class": LinesField}}
    prepopulated_fields = {"slug": ["name"]}
    list_display = ["name", "slug", "public", "contents"]
    list_filter = ["public"]
    search_fields = ["name", "slug", "description"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is not None:
            return super().get_fieldsets(request, obj)
        advice = format_html(
            'This makes an empty system. <a href="{}">Start a system</a> can begin with a simple '
            "one for you to alter.",
            reverse("new-system"),
        )
        return [(None, {"fields": self.fields, "description": advice})]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.erase_view)
        own = path("erase/<int:version_id>/", view, name="explorer_notebook_erase")
        return [own, *super().get_urls()]

    def erase_view(self, request: HttpRequest, version_id: int) -> HttpResponse:
        deletion = self.loss_ending_with(request, version_id)
        is_post = request.method == "POST"
        # After a double click, the version is gone too.
        if deletion is None and (not is_post or Version.objects.filter(pk=version_id).exists()):
            raise Http404
        if deletion and not is_post:
            return self.render_page(request, "erase", title=f"Erase “{deletion.version}” for good?")
        if deletion and erase(deletion):
            messages.success(
                request, f"Erased “{deletion.version}”. Backups made before now still hold it."
            )
        else:
            messages.info(request, "That system is no longer among the deleted ones.")
        if self.admin_site.has_permission(request):
            return redirect("admin:explorer_notebook_recoverlist")
        return redirect("home")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Adds their tables, which Django does not see, as they wait for a recovery."""
        listed, counts, permissions, obstacles = super().get_deleted_objects(objs, request)
        if tables := BiddingTable.objects.filter(notebook__in=objs).count():
            counts = {**counts, "tables of “Bid together”, until it is recovered": tables}
        return listed, counts, permissions, obstacles

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None or access.owned(request.user).filter(pk=obj.pk).exists()

    def save_new(self, request: HttpRequest, record: Notebook) -> None:
        create_system(record, editor(request), "Started empty")

    def contents(self, notebook: Notebook) -> str:
        return format_html(
            '<a href="{0}?{2}">Notes</a> · <a href="{1}?{2}">Examples</a>',
            reverse("admin:explorer_note_changelist"),
            reverse("admin:explorer_example_changelist"),
            f"notebook__id__exact={notebook.pk}",
        )
