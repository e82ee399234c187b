"""History, restore and recovery.

An old version only fills in the ordinary form, so saving it passes every check that typing does.
"""

from dataclasses import dataclass, field
from typing import Any

from django.core.paginator import Paginator
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from reversion.models import Version

from explorer import access, history
from explorer.admin.conflicts import CarefulForm
from explorer.admin.scope import ScopedAdmin, editor
from explorer.history import Row
from explorer.models import Edit
from explorer.storage.locks import one_editor
from explorer.textdiff import row_difference

PER_PAGE = 25


@dataclass
class Purpose:
    """Why the form is open, when it is more than an ordinary edit."""

    restoring: dict[str, Any] = field(default_factory=dict)
    comment: str = ""
    deletion: Edit | None = None
    vanished: bool = False


def _purpose(request: HttpRequest) -> Purpose:
    purpose: Purpose = request.META.setdefault("explorer.purpose", Purpose())
    return purpose


class VersionedAdmin(ScopedAdmin):
    form = CarefulForm
    change_list_template = "admin/explorer/rows.html"

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, Any, str]] = [
            ("recover/", self.deleted_view, "recoverlist"),
            ("recover/<int:version_id>/", self.recover_view, "recover"),
            ("<int:object_id>/history/<int:version_id>/", self.restore_view, "revision"),
        ]
        prefix, guard = f"explorer_{self.opts.model_name}_", self.admin_site.admin_view
        own = [path(route, guard(view), name=prefix + name) for route, view, name in views]
        return own + super().get_urls()

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        form: Any = super().get_form(request, *args, **options)  # A new class each time.
        form.restoring, form.vanished = _purpose(request).restoring, _purpose(request).vanished
        return form

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **options: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **options)
        if object_id is not None and not object_id.isdecimal():
            raise Http404
        with one_editor():
            is_gone = object_id and not self.get_queryset(request).filter(pk=object_id).exists()
            if is_gone and request.POST.get("opened"):
                # The typed text goes into an add form, which says nothing about the old row.
                purpose = _purpose(request)
                purpose.vanished = True
                purpose.deletion = (
                    self._deleted(request).filter(before__object_id=object_id).first()
                )
                object_id = None
            return super().changeform_view(request, object_id, *args, **options)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        purpose = _purpose(request)
        if purpose.deletion:
            history.recover(purpose.deletion, obj, editor(request))
        elif change:
            history.save(obj, editor(request), purpose.comment)
        else:
            self.save_new(request, obj)

    def save_new(self, request: HttpRequest, row: Any) -> None:
        history.save(row, editor(request))

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    @one_editor()
    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        rows = self.model.objects.filter(pk__in=queryset.values("pk")).order_by("pk")
        history.delete(rows, editor(request))

    def _deleted(self, request: HttpRequest) -> models.QuerySet[Edit]:
        return history.deletions(self.model, request.user)

    def _versions(self, request: HttpRequest, row: Row) -> list[tuple[Version, Row]]:
        """Oldest first, without repeats or those written in a system that the user cannot edit."""
        own = set(access.editable(request.user).values_list("pk", flat=True))
        found: list[tuple[Version, Row]] = []
        for version in history.versions_of(row).reverse():
            old = history.row_of(version)
            is_repeat = found and history.values_of(old) == history.values_of(found[-1][1])
            if history.system_id(old) in own and not is_repeat:
                found.append((version, old))
        return found

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/explorer/{template}.html", context)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        versions = self._versions(request, row)
        steps = list(zip(versions, [None, *(old for _, old in versions)], strict=False))[::-1]
        page = Paginator(steps, PER_PAGE).get_page(request.GET.get("page"))
        entries = [
            (version, row_difference(older, old), history.values_of(old) == history.values_of(row))
            for (version, old), older in page
        ]
        return self._page(
            request,
            "history",
            title=f"History of “{row}”",
            row=row,
            paged=page,
            entries=entries,
            may_restore=self.has_change_permission(request, row),
        )

    def restore_view(self, request: HttpRequest, object_id: int, version_id: int) -> HttpResponse:
        row = self.get_object(request, str(object_id))
        versions = {version.pk: (version, old) for version, old in self._versions(request, row)}
        if version_id not in versions or not self.has_change_permission(request, row):
            raise Http404
        version, old = versions[version_id]
        when = f"{version.revision.date_created:%d %b %Y, %H:%M %Z}".lstrip("0")
        purpose = _purpose(request)
        purpose.comment = f"Restored the version of {when}"
        # Old words must not change who can read them.
        purpose.restoring = history.values_of(old)
        for name in ("notebook", "public"):
            purpose.restoring.pop(name, None)
        context = {
            "title": f"Restore {self.opts.verbose_name}",
            "advice": f"This is the version of {when}. Save to restore it.",
        }
        return self.changeform_view(request, str(object_id), "", context)

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        page = Paginator(self._deleted(request), 4 * PER_PAGE).get_page(request.GET.get("page"))
        systems = dict(access.editable(request.user).values_list("pk", "name"))
        entries = [(deletion, systems.get(deletion.notebook_id)) for deletion in page]
        title = f"Recover deleted {self.opts.verbose_name_plural}"
        return self._page(request, "deleted", title=title, paged=page, entries=entries)

    def recover_view(self, request: HttpRequest, version_id: int) -> HttpResponse:
        deletion = self._deleted(request).filter(before__pk__exact=version_id).first()
        if deletion is None:
            raise Http404
        purpose = _purpose(request)
        purpose.deletion = deletion
        purpose.restoring = history.values_of(history.row_of(deletion.version))
        context = {
            "title": f"Recover {self.opts.verbose_name}",
            "advice": f"This is “{deletion.version}” as it was when deleted. Save to recover it.",
        }
        return self.changeform_view(request, None, "", context)
