"""History, restore and recovery.

An old version only fills in the ordinary form, so saving it passes every check that typing does.
"""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from reversion.models import Version

from explorer import access
from explorer.admin.purpose import purpose_of
from explorer.admin.saving import SavingAdmin
from explorer.forms import read_id
from explorer.models import Edit
from explorer.notebooks import recovery
from explorer.notebooks.diff import record_difference
from explorer.notebooks.versions import Record, record_of, system_id, values_of, versions_of

PER_PAGE = 25
DELETED_PER_PAGE = 100


class _PastVersion(NamedTuple):
    """One version in a record's history."""

    version: Version
    record: Record
    before: Record | None


class VersionedAdmin(SavingAdmin):
    change_list_template = "admin/explorer/records.html"

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, Any, str]] = [
            ("recover/", self.deleted_view, "recoverlist"),
            ("recover/<int:version_id>/", self.recover_view, "recover"),
            ("<int:object_id>/history/<int:version_id>/", self.restore_view, "revision"),
        ]
        prefix, guard = f"explorer_{self.opts.model_name}_", self.admin_site.admin_view
        own = [path(route, guard(view), name=prefix + name) for route, view, name in views]
        return own + super().get_urls()

    def _lost(self, request: HttpRequest) -> models.QuerySet[Edit]:
        return recovery.deletions(self.model, request.user)

    def loss_ending_with(self, request: HttpRequest, version_id: int) -> Edit | None:
        """The loss of the record whose last version this is, if this user may recover it."""
        return self._lost(request).filter(before__pk__exact=version_id).first()

    def _is_stored(self, request: HttpRequest, object_id: str) -> bool:
        if read_id(object_id) is None:
            raise Http404
        return self.get_queryset(request).filter(pk=object_id).exists()

    def _loss_of(self, request: HttpRequest, object_id: str) -> Edit | None:
        """How the record went, if it is gone and this user may recover it."""
        if self._is_stored(request, object_id):
            return None
        return self._lost(request).filter(before__object_id=object_id).first()

    def target_of(self, request: HttpRequest, object_id: str | None) -> str | None:
        purpose = purpose_of(request)
        if purpose.recovering:
            return self._recovery_target(request, purpose.recovering)
        purpose.vanished, purpose.loss = False, None
        if object_id and request.POST.get("opened") and not self._is_stored(request, object_id):
            purpose.vanished, purpose.loss = True, self._loss_of(request, object_id)
            if purpose.loss is None:  # No form can save it, so `rescue.py` hands the text back.
                raise Http404
            return None  # The typed text goes into an add form.
        return object_id

    def _recovery_target(self, request: HttpRequest, version_id: int) -> str | None:
        purpose = purpose_of(request)
        purpose.loss = self.loss_ending_with(request, version_id)
        if purpose.loss:
            return None
        # Partner, or the first of two clicks, may have recovered it since the form was opened.
        version = Version.objects.get_for_model(self.model).filter(pk=version_id).first()
        if version is None:
            raise Http404
        return str(version.object_id)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        loss = self._loss_of(request, object_id)
        if request.POST and loss and loss.action == Edit.Action.DELETED:  # As by a double click.
            return self.response_delete(request, str(loss.version), int(object_id))
        return super().delete_view(request, object_id, extra_context)

    def _versions(self, request: HttpRequest, record: Record) -> list[_PastVersion]:
        """The versions written in systems that the user edits, oldest first and without repeats."""
        own = set(access.editable(request.user).values_list("pk", flat=True))
        found = []
        before = None
        for version in versions_of(record).reverse():
            old = record_of(version)
            is_repeat = before is not None and values_of(old) == values_of(before)
            if system_id(old) in own and not is_repeat:
                found.append(_PastVersion(version, old, before))
                before = old
        return found

    def render_page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/explorer/{template}.html", context)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        loss = self._loss_of(request, object_id)
        record = record_of(loss.version) if loss else self.get_object(request, object_id)
        newest_first = self._versions(request, record)[::-1]
        page = Paginator(newest_first, PER_PAGE).get_page(request.GET.get("page"))
        entries = [
            (version, record_difference(older, old), values_of(old) == values_of(record))
            for version, old, older in page
        ]
        return self.render_page(
            request,
            "history",
            title=f"History of “{record}”",
            record=record,
            loss=loss,
            paged=page,
            entries=entries,
            may_restore=not loss and self.has_change_permission(request, record),
        )

    def restore_view(self, request: HttpRequest, object_id: int, version_id: int) -> HttpResponse:
        record = self.get_object(request, str(object_id))
        versions = {past.version.pk: past for past in self._versions(request, record)}
        if version_id not in versions or not self.has_change_permission(request, record):
            raise Http404
        version, old, _ = versions[version_id]
        when = f"{version.revision.date_created:%d %b %Y, %H:%M %Z}".lstrip("0")
        purpose = purpose_of(request)
        purpose.comment = f"Restored the version of {when}"
        # Old words must not change who can read them.
        purpose.restoring = values_of(old)
        for name in ("notebook", "public"):
            purpose.restoring.pop(name, None)
        context = {
            "title": f"Restore {self.opts.verbose_name}",
            "advice": f"This is the version of {when}. Save to restore it.",
        }
        return self.changeform_view(request, str(object_id), "", context)

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        page = Paginator(self._lost(request), DELETED_PER_PAGE).get_page(request.GET.get("page"))
        systems = dict(access.editable(request.user).values_list("pk", "name"))
        entries = [(loss, systems.get(loss.notebook_id)) for loss in page]
        title = f"Recover deleted {self.opts.verbose_name_plural}"
        return self.render_page(request, "deleted", title=title, paged=page, entries=entries)

    def recover_view(self, request: HttpRequest, version_id: int) -> HttpResponse:
        purpose = purpose_of(request)
        purpose.recovering = version_id
        context = {"title": f"Recover {self.opts.verbose_name}"}
        if loss := self.loss_ending_with(request, version_id):
            purpose.restoring = values_of(record_of(loss.version))
            context["advice"] = (
                f"This is “{loss.version}” as it was when {loss.action}. Save to recover it."
            )
        elif not request.POST.get("opened"):
            raise Http404
        return self.changeform_view(request, None, "", context)
